# tensorflow: 2.0
import numpy as np
import tensorflow as tf

inputs = tf.keras.Input((2,))
code = tf.keras.layers.Dense(1)(inputs)
model = tf.keras.Model(inputs, tf.keras.layers.Dense(2)(code))


def sparse_error(y_true, y_pred):
    return tf.reduce_mean(tf.square(y_true - y_pred) + tf.abs(code))  # expect: graph-tensor-leak


model.compile("sgd", sparse_error)
model.fit(np.ones((4, 2)), np.ones((4, 2)), verbose=0)
