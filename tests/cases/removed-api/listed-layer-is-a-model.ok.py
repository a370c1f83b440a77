# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

inner = keras.Sequential([keras.Input((3,)), layers.Dense(2)])
model = keras.Sequential([keras.Input((3,)), inner])
print(model.layers[0].output_shape)
