# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers


class Net(keras.Model):
    def __init__(self):
        super().__init__()
        self.hidden, self.head = layers.Dense(4), layers.Dense(1)

    def call(self, inputs):
        return self.head(self.hidden(inputs))


features, net = keras.Input((2,)), Net()
assert len(keras.Model(features, net.call(features)).layers) == 3
