# tensorflow: 2.22
import tensorflow as tf

table = tf.Variable([[1.0, 2.0], [3.0, 4.0]])
with tf.GradientTape() as tape:
    loss = tf.reduce_sum(tf.gather(table, [0]))
assert tape.gradient(loss, table)
