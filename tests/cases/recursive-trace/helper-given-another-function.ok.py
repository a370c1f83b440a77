# tensorflow: 2.22
import tensorflow as tf


def maybe(transform, x):
    return tf.cond(tf.random.uniform([]) < 0.5, lambda: transform(x), lambda: x)


@tf.function
def augment(image):
    return maybe(lambda x: maybe(lambda y: -y, x * 2.0), image)


augment(tf.ones(2))
