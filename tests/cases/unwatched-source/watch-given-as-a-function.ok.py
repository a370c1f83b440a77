# tensorflow: 2.22
import tensorflow as tf

import operator


def slope(function, x):
    with tf.GradientTape(watch_accessed_variables=False) as tape:
        operator.call(tape.watch, x)
        y = function(x)
    return tape.gradient(y, x)


assert slope(tf.square, tf.constant(3.0)) == 6.0
