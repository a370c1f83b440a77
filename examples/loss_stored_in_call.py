"""A model keeps a graph tensor in an attribute, where nothing can use it and `fit` ignores it."""

import tensorflow as tf
from tensorflow import keras


class SparseAutoencoder(keras.Model):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.encoder = keras.layers.Dense(4, activation="relu")
        self.decoder = keras.layers.Dense(16)

    def call(self, inputs):
        code = self.encoder(inputs)
        self.sparsity_loss = tf.reduce_mean(tf.abs(code))
        return self.decoder(code)


samples = tf.random.normal((64, 16))
model = SparseAutoencoder()
model.compile(optimizer="adam", loss="mse")
model.fit(samples, samples, verbose=0)
