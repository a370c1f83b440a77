# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers


class Calibrated(keras.Model):
    def __init__(self):
        super().__init__()
        self.head = layers.Dense(2)

    def call(self, inputs):
        return self.head(inputs)

    def compute_loss(self, x, y, y_pred, sample_weight=None, training=True):
        return super().compute_loss(x, y, tf.nn.softmax(y_pred / 2), sample_weight)


model = Calibrated()
model.compile("sgd", "categorical_crossentropy")
model.fit(np.eye(2), np.eye(2), verbose=0)
