# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

class Absolute(keras.losses.Loss):
    def __init__(self, reduction=keras.losses.Reduction.AUTO):
        super().__init__(reduction=reduction)  # expect: removed-argument

    def call(self, y_true, y_pred):
        return tf.abs(y_true - y_pred)


class Block(layers.Layer):
    def call(self, inputs, training, mask=None):
        return inputs


print(Absolute()(tf.ones(2), tf.zeros(2)))
print(Block()(tf.ones(2), True, None))  # expect: removed-argument
