# tensorflow: 2.22
import keras


def import_if_installed():
    try:
        import tensorflow
    except ImportError:
        return None
    return tensorflow


tf = import_if_installed()


def in_graph():
    if tf is None:
        return False
    return not tf.executing_eagerly()


class Doubler(keras.layers.Layer):
    def call(self, x):
        if in_graph():
            return x * 2.0
        return x.numpy() * 2.0
