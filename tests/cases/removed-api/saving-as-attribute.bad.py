# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

@keras.saving.register_keras_serializable()  # expect: removed-api
class Identity(layers.Layer):
    def call(self, inputs):
        return inputs
