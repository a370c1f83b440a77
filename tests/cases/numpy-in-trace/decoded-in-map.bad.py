# tensorflow: 2.22
import tensorflow as tf


def shout(word):
    return word.numpy().decode().upper()  # expect: numpy-in-trace


dataset = tf.data.Dataset.from_tensor_slices(["a"]).map(shout)
