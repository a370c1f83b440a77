# tensorflow: 2.22
import tensorflow as tf


def sequences(length):
    return tf.data.Dataset.range(64).batch(length, drop_remainder=True).shuffle(16)


def reorder(batches):
    return batches.shuffle(4)


assert next(iter(sequences(4).batch(2))).shape == (2, 4)
assert len(list(reorder(tf.data.Dataset.range(64).shuffle(64).batch(8)))) == 8
