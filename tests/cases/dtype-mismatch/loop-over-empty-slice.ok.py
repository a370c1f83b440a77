# tensorflow: 2.22
import tensorflow as tf

def receptive_field(shape):
    size = 1.0
    for dim in shape[:-2]:
        size *= dim
    return size


print(receptive_field(tf.shape(tf.zeros((4, 2)))))
