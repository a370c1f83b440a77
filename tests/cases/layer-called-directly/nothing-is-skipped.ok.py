# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow.keras import layers

resize, image = layers.Resizing(2, 2), tf.random.uniform((1, 4, 4, 3))
assert np.allclose(resize.call(image), resize(image))
