# tensorflow: 2.22
import timeit

import tensorflow as tf

matrix = tf.ones((2, 2))


def multiply():
    tf.matmul(matrix, matrix)


assert timeit.timeit(multiply, number=2) > 0
