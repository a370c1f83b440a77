# tensorflow: 2.22
import tensorflow as tf

class Flip(tf.keras.layers.Layer):
    def call(self, x):
        return x if tf.reduce_sum(x) > 0.0 else -x  # expect: tensor-as-bool


assert tf.function(Flip())(tf.constant([-1.0])) == 1.0
