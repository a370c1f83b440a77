# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


class Flat(keras.Model):
    def __init__(self):
        super().__init__()
        self.head = keras.layers.Dense(1)

    def call(self, inputs):
        return self.head(tf.reshape(inputs, (inputs.shape[0], 4)))  # expect: dynamic-shape


model = Flat()
model.compile("sgd", "mse")
rows = tf.data.Dataset.from_tensor_slices((tf.ones((10, 2, 2)), tf.ones((10, 1))))
model.fit(rows.batch(4), verbose=0)
