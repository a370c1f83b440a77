# tensorflow: 2.22
import tensorflow as tf

x = tf.constant(3.0)
with tf.GradientTape() as outer:
    with tf.GradientTape() as inner:
        inner.watch(x)
        y = x * x * x
    slope = inner.gradient(y, x)
assert outer.gradient(slope, x) is not None  # expect: unwatched-source
