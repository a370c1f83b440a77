# tensorflow: 2.15
import tensorflow as tf

def scaled_error(y_true, y_pred):
    scale = tf.keras.backend.eval(tf.reduce_max(y_true))  # expect: numpy-in-trace
    return tf.abs(y_true - y_pred) / scale


model = tf.keras.Sequential([tf.keras.Input((2,)), tf.keras.layers.Dense(1)])
model.compile("sgd", scaled_error)
model.fit(tf.ones((4, 2)), tf.ones((4, 1)), verbose=0)
