# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

rows = np.ones((5, 1))
model = keras.Sequential([keras.Input((1,)), layers.Dense(1)])
model.compile("sgd", "mse")
steps = np.ceil(rows.shape[0] / 2)
model.fit(rows, rows, batch_size=2, steps_per_epoch=steps, verbose=0)  # expect: removed-argument
