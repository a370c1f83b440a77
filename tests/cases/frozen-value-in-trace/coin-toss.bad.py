# tensorflow: 2.22
import tensorflow as tf

import random


def maybe_negate(x):
    if random.randint(0, 1) == 1:  # expect: frozen-value-in-trace
        x = -x
    return x


signs = tf.data.Dataset.from_tensor_slices(tf.ones(40)).map(maybe_negate)
assert len(set(signs.as_numpy_iterator())) == 2
