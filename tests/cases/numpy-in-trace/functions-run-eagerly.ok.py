# tensorflow: 2.22
import tensorflow as tf

tf.config.run_functions_eagerly(True)


class Normalised(tf.keras.layers.Layer):
    def call(self, x):
        return x / tf.reduce_max(x).numpy()
