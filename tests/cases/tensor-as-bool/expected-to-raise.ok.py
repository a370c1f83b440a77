# tensorflow: 2.22
import tensorflow as tf

import unittest


def magnitude(x):
    return x if x > 0 else -x


with unittest.TestCase().assertRaises(TypeError):
    tf.function(magnitude, autograph=False)(tf.constant(1.0))
