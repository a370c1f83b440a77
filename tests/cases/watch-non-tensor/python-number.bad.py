# tensorflow: 2.22
import tensorflow as tf

x = 3
with tf.GradientTape() as tape:
    tape.watch(x)  # expect: watch-non-tensor
    y = tf.square(x)
assert tape.gradient(y, x) == 6.0
