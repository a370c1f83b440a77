# tensorflow: 2.22
import tensorflow as tf
from tensorflow.keras import layers


class Shift(layers.Layer):
    def __init__(self, offset, **options):  # expect: missing-super-init
        """Adds a constant."""
        self.offset = offset

    def call(self, inputs):
        return inputs + self.offset


shift = Shift(1.0, name="shift")
shift(tf.ones(2))
assert shift.name == "shift"
