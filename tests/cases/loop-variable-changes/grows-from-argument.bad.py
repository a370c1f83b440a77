# tensorflow: 2.22
import tensorflow as tf

@tf.function
def extend(prompt):
    tokens = tf.concat([[1], prompt], axis=0)
    for index in tf.range(2):
        tokens = tf.concat([tokens, [index]], axis=0)  # expect: loop-variable-changes
    return tokens


assert extend(tf.constant([7])).shape == (4,)
