# tensorflow: 2.22
import tensorflow as tf

def descend(weights, gradients):
    for weight, gradient in zip(weights, gradients):
        weight = weight - 0.5 * gradient  # expect: variable-rebound


kernel = tf.Variable(1.0)
descend([kernel], [tf.constant(1.0)])
assert kernel == 0.5
