# tensorflow: 2.22
import tensorflow as tf

class Pyramid(tf.keras.layers.Layer):
    def call(self, inputs):
        top = max(int(level[1]) for level in inputs)
        return inputs[f"P{top}"]
