"""The gradient is taken before the tape's block has ended."""

import tensorflow as tf

weight = tf.Variable(3.0)


def loss_gradient(x, y):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(weight * x - y))
        return tape.gradient(loss, weight)


print(loss_gradient(tf.constant([1.0, 2.0]), tf.constant([2.0, 4.0])))
