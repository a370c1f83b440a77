# tensorflow: 2.15
import tensorflow as tf

class Tokens(tf.keras.layers.Layer):
    def call(self, x):
        batch, height, width, channels = x.shape  # expect: dynamic-shape
        return tf.reshape(x, (batch, height * width, channels))


Tokens()(tf.keras.Input((4, 4, 3)))
