# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

features = keras.Input((2,))
price = layers.Dense(1, name="price")(features)
kind = layers.Dense(1, name="kind", kernel_initializer="zeros")(features)
model = keras.Model(features, {"price": price, "kind": kind})
model.compile("sgd", {"kind": "binary_crossentropy", "price": "mse"})  # expect: logits-mismatch
targets = {"price": np.ones((2, 1)), "kind": np.ones((2, 1))}
assert model.evaluate(np.eye(2), targets, verbose=0, return_dict=True)["kind_loss"] < 1
