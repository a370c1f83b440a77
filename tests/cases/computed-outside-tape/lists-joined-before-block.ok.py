# tensorflow: 2.22
import keras
import tensorflow as tf


def penalty_gradients(first, second):
    weights = first.trainable_variables + second.trainable_variables
    with tf.GradientTape() as tape:
        penalty = tf.add_n([tf.reduce_sum(tf.square(each)) for each in weights])
    return tape.gradient(penalty, first.trainable_variables)


models = [keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)]) for _ in range(2)]
assert penalty_gradients(*models)[0] is not None
