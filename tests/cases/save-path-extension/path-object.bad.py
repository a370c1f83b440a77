# tensorflow: 2.22
from pathlib import Path

from tensorflow import keras

model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
folder = Path.cwd()
model.save_weights(folder / "last.h5")  # expect: save-path-extension
model.load_weights(str(folder / "last.h5"))
