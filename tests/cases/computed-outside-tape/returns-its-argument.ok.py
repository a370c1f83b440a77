# tensorflow: 2.22
import tensorflow as tf

weight = tf.Variable(2.0)
same = tf.cast(weight, tf.float32)
with tf.GradientTape() as tape:
    loss = tf.square(same)
loss = tf.add_n([tf.convert_to_tensor(tf.cast(loss, tf.float32))])
assert tape.gradient(loss, weight) == 4.0
