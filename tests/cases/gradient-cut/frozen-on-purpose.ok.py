# tensorflow: 2.22
import tensorflow as tf

online, goal = tf.Variable(1.0), tf.Variable(2.0)
with tf.GradientTape() as tape:
    loss = tf.square(online - tf.stop_gradient(goal))
assert tape.gradient(loss, [online, goal])[0] == -2.0
