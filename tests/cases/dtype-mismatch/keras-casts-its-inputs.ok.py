# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow.keras import layers

class Shift(layers.Layer):
    def call(self, inputs):
        return inputs + tf.ones(2)


print(Shift()(tf.constant(np.ones(2))), tf.constant([1, 255], tf.uint8) / 255)
