# tensorflow: 2.22
import tensorflow as tf

@tf.function
def mean_of_positive(x, mask):
    count = tf.reduce_sum(mask)
    if count > 0:  # expect: branch-mismatch
        mean = tf.reduce_sum(x * mask) / count
    else:
        mean = tf.constant(0)
    return mean


assert mean_of_positive(tf.ones(2), tf.ones(2)) == 1.0
