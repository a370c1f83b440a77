# tensorflow: 2.22
import tensorflow as tf


@tf.function
def add_up(parts):
    sums = [tf.Variable(tf.zeros(2)) for _ in parts]  # expect: variable-in-trace
    for total, part in zip(sums, parts):
        total.assign_add(part)
    return tf.add_n(sums)


assert add_up([tf.ones(2), tf.ones(2)]).numpy().tolist() == [2.0, 2.0]
