# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

encoder = keras.Sequential([keras.Input((2,)), layers.Dense(2)])
whole = keras.Sequential([keras.Input((2,)), encoder, layers.Dense(2)])
optimizer = keras.optimizers.Adam()
for model in (whole, encoder):
    model.compile(optimizer, "mse")
    model.fit(np.eye(2), np.eye(2), verbose=0)
