# tensorflow: 2.22
import tensorflow as tf

@tf.function
def peak(x):
    return tf.keras.ops.convert_to_numpy(tf.reduce_max(x))  # expect: numpy-in-trace


assert peak(tf.ones(2)) == 1.0
