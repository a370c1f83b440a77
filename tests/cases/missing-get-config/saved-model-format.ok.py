# tensorflow: 2.15
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers


class Centre(layers.Layer):
    def __init__(self, mean):
        super().__init__()
        self.mean = tf.constant(mean, "float32")

    def call(self, inputs):
        return inputs - self.mean


keras.Sequential([keras.Input((2,)), Centre(np.ones(2))]).save("folder")
keras.models.load_model("folder")
