# tensorflow: 2.22
from tensorflow import keras

options = {"lr": 0.5}
print(keras.optimizers.Adam(**options))  # expect: removed-argument
