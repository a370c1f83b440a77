# tensorflow: 2.15
import numpy as np
import tensorflow as tf

class Head(tf.keras.Model):
    def call(self, x):
        return tf.keras.layers.Dense(4)(x)  # expect: variable-in-trace


head = Head()
assert np.allclose(head(tf.ones((1, 2))), head(tf.ones((1, 2))))
