# tensorflow: 2.22
import contextlib

import tensorflow as tf

weight = tf.Variable(2.0)
with tf.GradientTape() as tape:
    hidden = weight * 3.0
with contextlib.ExitStack() as stack:
    stack.enter_context(tape)
    loss = tf.square(hidden)
assert tape.gradient(loss, weight) == 36.0
