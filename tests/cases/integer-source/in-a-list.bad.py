# tensorflow: 2.22
import tensorflow as tf

slope = tf.Variable(1.0)
offsets = tf.Variable([1, 2])  # expect: integer-source
with tf.GradientTape() as tape:
    loss = slope * tf.reduce_sum(tf.cast(offsets, tf.float32))
assert tape.gradient(loss, [slope, offsets])[1] is not None
