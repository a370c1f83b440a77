# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((3, 1), batch_size=1), layers.LSTM(2, stateful=True)])
first = model(np.ones((1, 3, 1)))
model.reset_states()  # expect: removed-api
assert np.allclose(model(np.ones((1, 3, 1))), first)
