# tensorflow: 2.22
import tensorflow as tf

weight = tf.Variable(2.0)
with tf.GradientTape() as tape:
    loss = tf.Variable(tf.square(weight))  # expect: gradient-cut
assert tape.gradient(loss, weight) is not None
