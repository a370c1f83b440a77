# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers


def build(depth):
    model = keras.Sequential([keras.Input((2,))])
    for _ in range(depth):
        model.add(layers.Dense(4, activation="relu"))
    model.add(layers.Dense(1, kernel_initializer="zeros"))
    model.compile("sgd", "binary_crossentropy")  # expect: logits-mismatch
    return model


assert build(np.random.randint(1, 3)).evaluate(np.eye(2), np.ones((2, 1)), verbose=0) < 1
