# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers


class Net(keras.Model):
    def __init__(self):
        super().__init__()
        self.head = layers.Dense(3, kernel_initializer="zeros")

    def call(self, inputs):
        return self.head(inputs)


net = Net()
net.compile("sgd", keras.losses.sparse_categorical_crossentropy)  # expect: logits-mismatch
losses = net.fit(np.eye(2), np.array([0, 2]), epochs=3, verbose=0).history["loss"]
assert losses[-1] < losses[0]
