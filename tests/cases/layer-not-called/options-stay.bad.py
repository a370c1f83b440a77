# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

left, right = keras.Input((2, 3)), keras.Input((2, 3))
joined = layers.Concatenate([left, right], name="joined")  # expect: layer-not-called
assert joined.shape == (None, 2, 6)
