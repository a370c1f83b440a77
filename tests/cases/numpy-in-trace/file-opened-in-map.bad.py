# tensorflow: 2.22
import tensorflow as tf


def read(path):
    with open(path) as file:  # expect: numpy-in-trace
        return file.read()


dataset = tf.data.Dataset.from_tensor_slices([__file__]).map(read)
