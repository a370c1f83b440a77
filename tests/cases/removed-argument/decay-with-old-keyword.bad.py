# tensorflow: 2.15
from tensorflow import keras

named = keras.optimizers.SGD(lr=0.5, decay=1e-6, momentum=0.9)  # expect: removed-argument
default = keras.optimizers.Adam(decay=1e-6)  # expect: removed-argument
neutral = keras.optimizers.RMSprop(decay=0.0)  # expect: removed-argument
assert float(named.learning_rate) == 0.5
