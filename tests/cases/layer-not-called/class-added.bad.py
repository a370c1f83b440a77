# tensorflow: 2.15
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((2, 2))])
model.add(layers.BatchNormalization)  # expect: layer-not-called
