# tensorflow: 2.22
import tensorflow as tf

weight = tf.Variable(2.0)
with tf.GradientTape() as tape:
    state = tf.round(weight)
    for _ in range(20):
        loss = tf.square(state)
        state = weight * 1.0
assert tape.gradient(loss, weight) == 4.0
