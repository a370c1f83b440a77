# tensorflow: 2.22
import tensorflow as tf
from tensorflow.keras import layers


class Mixture(layers.Layer):
    def __init__(self, count, **kwargs):
        super().__init__(**kwargs)
        self.gates = [tf.Variable(initial_value=1.0, name="gate") for _ in range(count)]  # expect: untracked-variable


assert len(Mixture(3).trainable_weights) == 3
