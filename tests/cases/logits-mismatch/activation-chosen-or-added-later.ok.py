# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers


def build(wants_probabilities):
    model = keras.Sequential([keras.Input((2,)), layers.Dense(3)])
    if wants_probabilities:
        model.add(layers.Softmax())
        model.compile("sgd", "categorical_crossentropy")
    else:
        model.compile("sgd", keras.losses.CategoricalCrossentropy(from_logits=True))
    return model


build(np.random.rand() < 0.5)
served = build(False)
served.add(layers.Softmax())
