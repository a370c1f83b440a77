# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

listed = keras.Sequential([layers.LSTM(2, stateful=True, batch_input_shape=(1, 3, 1))])  # expect: removed-argument
added = keras.Sequential()
added.add(layers.LSTM(2, batch_input_shape=(1, 3, 1), time_major=False))  # expect: removed-argument
assert listed.input_shape == added.input_shape == (1, 3, 1)
