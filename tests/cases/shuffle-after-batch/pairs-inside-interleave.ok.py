# tensorflow: 2.22
import tensorflow as tf


def pairs(start):
    return tf.data.Dataset.range(start, start + 8).batch(2).shuffle(4).prefetch(1)


dataset = tf.data.Dataset.range(3).interleave(pairs).batch(4)
assert next(iter(dataset)).shape == (4, 2)
