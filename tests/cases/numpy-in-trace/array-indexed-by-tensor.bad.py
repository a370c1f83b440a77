# tensorflow: 2.22
import numpy as np
import tensorflow as tf

CLASS_WEIGHTS = np.array([1.0, 4.0])


def weigh(label):
    return label, CLASS_WEIGHTS[label]  # expect: numpy-in-trace


assert len(list(tf.data.Dataset.range(2).map(weigh))) == 2
