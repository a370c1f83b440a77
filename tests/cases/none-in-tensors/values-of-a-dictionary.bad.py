# tensorflow: 2.22
import tensorflow as tf

weights = {"kernel": tf.Variable(1.0), "bias": tf.Variable(0.0)}
assert None not in weights.values()  # expect: none-in-tensors
