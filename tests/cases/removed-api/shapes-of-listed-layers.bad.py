# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((3,)), layers.Dense(2, name="hidden"), layers.Dense(1)])
for layer in model.layers:
    print(layer.name, layer.output_shape)  # expect: removed-api
print(model.get_layer("hidden").input_shape)  # expect: removed-api
