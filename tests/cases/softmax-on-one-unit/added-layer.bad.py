# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((1,))])
model.add(layers.Dense(1, kernel_initializer="ones"))
model.add(layers.Softmax())  # expect: softmax-on-one-unit
assert model(np.array([[-5.0]]))[0, 0] < 0.5
