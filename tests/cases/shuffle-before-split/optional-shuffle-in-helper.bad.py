# tensorflow: 2.22
import numpy as np
import tensorflow as tf


def partitions(dataset, share, shuffle):
    if shuffle:
        dataset = dataset.shuffle(1000, seed=12)  # expect: shuffle-before-split
    size = int(share * len(dataset))
    return dataset.take(size), dataset.skip(size).take(20), dataset.skip(size).skip(20)


training, validation, test = partitions(tf.data.Dataset.range(100), 0.6, np.ones(1).all())
assert not set(training.as_numpy_iterator()) & set(validation.as_numpy_iterator())
