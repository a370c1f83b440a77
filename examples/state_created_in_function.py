"""A variable and an optimizer are created inside a `tf.function`."""

import tensorflow as tf


@tf.function
def train_step(x, y):
    slope = tf.Variable(1.0)
    optimizer = tf.keras.optimizers.Adam(0.5)
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(slope * x - y))
    optimizer.apply_gradients([(tape.gradient(loss, slope), slope)])
    return loss


for _ in range(3):
    print(train_step(tf.constant([1.0, 2.0]), tf.constant([3.0, 6.0])))
