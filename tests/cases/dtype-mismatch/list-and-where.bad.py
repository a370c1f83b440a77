# tensorflow: 2.22
import tensorflow as tf

scores = tf.random.uniform([2])
print(tf.concat([scores, tf.range(2)], 0))  # expect: dtype-mismatch
print(tf.where(scores > 0.5, scores, tf.zeros([2], tf.int32)))  # expect: dtype-mismatch
