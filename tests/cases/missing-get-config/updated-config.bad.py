# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers


class Scale(layers.Layer):
    def __init__(self, factor, power, **kwargs):
        super().__init__(**kwargs)
        self.factor = factor
        self.power = power

    def call(self, inputs):
        return self.factor * inputs**self.power

    def get_config(self):  # expect: missing-get-config
        config = super().get_config().copy()
        config.update({"factor": self.factor})
        return config


model = keras.Sequential([keras.Input((1,)), layers.Dense(1), Scale(2.0, 2)])
model.compile("sgd", "mse")
model.fit(np.ones((2, 1)), np.ones((2, 1)), callbacks=[keras.callbacks.ModelCheckpoint("last.keras")])
keras.models.load_model("last.keras", {"Scale": Scale})
