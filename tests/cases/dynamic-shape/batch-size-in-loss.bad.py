# tensorflow: 2.15
import tensorflow as tf

def flat_error(y_true, y_pred):
    flat = tf.reshape(y_pred, (y_pred.shape[0], -1))  # expect: dynamic-shape
    return tf.reduce_mean(tf.square(flat - y_true))


rows = tf.data.Dataset.from_tensor_slices((tf.ones((5, 2)), tf.ones((5, 1)))).batch(2)
model = tf.keras.Sequential([tf.keras.Input((2,)), tf.keras.layers.Dense(1)])
model.compile("sgd", flat_error)
model.fit(rows, verbose=0)
