# tensorflow: 2.22
from dataclasses import dataclass

import numpy as np
import tensorflow as tf
from tensorflow import keras


@dataclass
class Config:
    features: int = 20
    latent: int = 3
    beta: float = 4.0
    epochs: int = 2


class VAE(keras.Model):
    def __init__(self, cfg: Config):
        super().__init__()
        self.hidden = keras.layers.Dense(16, activation="relu")
        self.moments = keras.layers.Dense(2 * cfg.latent)
        self.decoder = keras.layers.Dense(cfg.features)

    def encode(self, x):
        mean, logvar = tf.split(self.moments(self.hidden(x)), 2, axis=-1)
        self.kl = -0.5 * tf.reduce_mean(1 + logvar - mean**2 - tf.exp(logvar))  # expect: graph-tensor-leak
        return mean + tf.exp(0.5 * logvar) * tf.random.normal(tf.shape(mean))

    def call(self, x):
        return self.decoder(self.encode(x))


class Trainer:
    def __init__(self, cfg: Config):
        self.cfg = cfg
        self.model = VAE(cfg)
        self.optimizer = keras.optimizers.Adam(1e-3)
        self.history = {"loss": [], "kl": []}

    @tf.function
    def step(self, x):
        with tf.GradientTape() as tape:
            reconstruction = tf.reduce_mean(tf.square(self.model(x) - x))
            loss = reconstruction + self.cfg.beta * self.model.kl
        weights = self.model.trainable_variables
        self.optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights))
        return loss

    def run(self, dataset):
        for _ in range(self.cfg.epochs):
            for x in dataset:
                loss = self.step(x)
            self.history["loss"].append(float(loss))
            self.history["kl"].append(self.model.kl.numpy())
        return self.history


def main():
    cfg = Config()
    data = np.random.rand(64, cfg.features).astype(np.float32)
    print(Trainer(cfg).run(tf.data.Dataset.from_tensor_slices(data).batch(16)))


if __name__ == "__main__":
    main()
