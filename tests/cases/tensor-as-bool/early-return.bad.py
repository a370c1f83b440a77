# tensorflow: 2.22
import tensorflow as tf

def ratio(y_true, y_pred):
    total = tf.reduce_sum(y_true)
    if total == 0.0:  # expect: tensor-as-bool
        return tf.zeros_like(total)
    return tf.reduce_sum(y_pred) / total


model = tf.keras.Sequential([tf.keras.Input((2,)), tf.keras.layers.Dense(1)])
model.compile("sgd", "mse", metrics=[ratio])
model.fit(tf.ones((4, 2)), tf.ones((4, 1)), verbose=0)
