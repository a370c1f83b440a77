# tensorflow: 2.22
import tensorflow as tf

weight = tf.Variable(2.0)
with tf.GradientTape() as tape:
    total = 0.0
    for _ in range(20):
        adapted = tf.Variable(weight - 0.1)  # expect: gradient-cut
        total += tf.square(adapted)
assert tape.gradient(total, weight) is not None
