# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers


class Scale(layers.Layer):
    def __init__(self, factor):
        super().__init__()
        self.factor = factor

    def call(self, inputs):
        return inputs * self.factor


class Block(layers.Layer):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.scale = Scale(2.0)

    def call(self, inputs):
        return self.scale(inputs)


keras.Sequential([keras.Input((1,)), Block()]).save("model.keras")
keras.models.load_model("model.keras", {"Block": Block})
