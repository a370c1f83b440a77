# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

class Scale(layers.Layer):
    def build(self, input_shape):
        self.width = input_shape.as_list()[-1]  # expect: removed-api

    def call(self, inputs):
        return inputs / inputs.shape.as_list()[-1]


features = keras.Input((4,))
dense = layers.Dense(2)
hidden = Scale()(dense(features))
print(hidden.shape.as_list())  # expect: removed-api
print(hidden.get_shape())  # expect: removed-api
print(dense.output_shape)  # expect: removed-api
print(keras.Model(features, hidden).output_shape)
