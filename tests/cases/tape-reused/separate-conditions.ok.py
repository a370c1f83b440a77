# tensorflow: 2.22
import tensorflow as tf


def gradient(weight, mode):
    with tf.GradientTape() as tape:
        loss = tf.square(weight)
        gain = -loss
    if mode == "down":
        result = tape.gradient(loss, weight)
    if mode == "up":
        result = tape.gradient(gain, weight)
    return result


assert gradient(tf.Variable(2.0), "up") == -4.0
