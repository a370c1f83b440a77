# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers


class Residual(layers.Layer):  # expect: missing-get-config
    def __init__(self, inner, **kwargs):
        super().__init__(**kwargs)
        self.inner = inner

    def call(self, inputs):
        return inputs + self.inner(inputs)


keras.Sequential([keras.Input((2,)), Residual(layers.Dense(2))]).save("model.keras")
keras.models.load_model("model.keras", {"Residual": Residual})
