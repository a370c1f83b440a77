# tensorflow: 2.22
import tensorflow as tf

def shapes_seen():
    shapes = []

    @tf.function
    def record(x):
        shapes.append(x.shape)

    record(tf.ones(2))
    return shapes


assert len(shapes_seen()) == 1
