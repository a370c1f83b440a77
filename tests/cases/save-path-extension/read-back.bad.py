# tensorflow: 2.22
import os

from tensorflow import keras
from tensorflow.keras import layers

WEIGHTS = "best.hdf5"
model = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
model.save_weights(WEIGHTS)  # expect: save-path-extension
model.load_weights(WEIGHTS)
model.save_weights(os.path.join(".", "last.h5"))  # expect: save-path-extension
model.load_weights("./last.h5")
model.save_weights("epoch-{}.h5".format(3))  # expect: save-path-extension
