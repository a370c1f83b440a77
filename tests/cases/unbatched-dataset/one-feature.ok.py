# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow import keras

model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)])
assert model.predict(tf.data.Dataset.from_tensor_slices(np.ones((8, 1))), verbose=0).shape == (8, 1)
