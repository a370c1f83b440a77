# tensorflow: 2.15
from tensorflow import keras
from tensorflow.keras import layers


class Encoder(keras.Model):
    def __init__(self):
        self._self_setattr_tracking = False
        self.head = layers.Dense(1)
        features = keras.Input((2,))
        super().__init__(features, self.head(features))


assert len(Encoder().weights) == 2
