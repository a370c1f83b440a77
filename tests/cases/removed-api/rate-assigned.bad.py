# tensorflow: 2.22
from tensorflow import keras

optimizer = keras.optimizers.SGD(0.5)
optimizer.lr = 0.25  # expect: removed-api
assert float(optimizer.learning_rate) == 0.25
