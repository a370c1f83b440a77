# tensorflow: 2.22
import numpy as np
import tensorflow as tf


@tf.function
def total(x):
    cells = np.empty(2, dtype=object)
    for column in range(2):
        cells[column] = tf.reduce_sum(x[:, column])
    return cells[0] + cells[1]


assert total(tf.ones((3, 2))).numpy() == 6.0
