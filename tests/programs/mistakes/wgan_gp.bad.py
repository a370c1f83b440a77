# tensorflow: 2.22
"""Wasserstein GAN with a gradient penalty, on a ring of points."""

import keras
import numpy as np
import tensorflow as tf


def mlp(inputs, outputs, name):
    return keras.Sequential(
        [keras.Input((inputs,)), keras.layers.Dense(32, "relu"), keras.layers.Dense(outputs)],
        name=name,
    )


class WGAN(keras.Model):
    def __init__(self, critic, generator, latent_dim, critic_steps=2, gp_weight=10.0):
        super().__init__()
        self.critic = critic
        self.generator = generator
        self.latent_dim = latent_dim
        self.critic_steps = critic_steps
        self.gp_weight = gp_weight

    def compile(self, c_optimizer, g_optimizer):
        super().compile()
        self.c_optimizer = c_optimizer
        self.g_optimizer = g_optimizer

    def gradient_penalty(self, n, real, fake):
        alpha = tf.random.uniform([n, 1])
        mixed = tf.stop_gradient(real + alpha * (fake - real))
        with tf.GradientTape() as gp_tape:
            score = self.critic(mixed, training=True)
        slopes = gp_tape.gradient(score, [mixed])[0]  # expect: unwatched-source
        norm = tf.sqrt(tf.reduce_sum(tf.square(slopes), axis=1) + 1e-12)
        return tf.reduce_mean((norm - 1.0) ** 2)

    def train_step(self, real):
        n = tf.shape(real)[0]
        for _ in range(self.critic_steps):
            fake = self.generator(tf.random.normal((n, self.latent_dim)), training=True)
            with tf.GradientTape() as tape:
                cost = tf.reduce_mean(self.critic(fake)) - tf.reduce_mean(self.critic(real))
                c_loss = cost + self.gp_weight * self.gradient_penalty(n, real, fake)
            grads = tape.gradient(c_loss, self.critic.trainable_weights)
            self.c_optimizer.apply_gradients(zip(grads, self.critic.trainable_weights))

        with tf.GradientTape() as tape:
            fake = self.generator(tf.random.normal((n, self.latent_dim)), training=True)
            g_loss = -tf.reduce_mean(self.critic(fake))
        grads = tape.gradient(g_loss, self.generator.trainable_weights)
        self.g_optimizer.apply_gradients(zip(grads, self.generator.trainable_weights))
        return {"c_loss": c_loss, "g_loss": g_loss}


angles = np.random.uniform(0, 2 * np.pi, 64)
ring = np.stack([np.cos(angles), np.sin(angles)], axis=1).astype("float32")

wgan = WGAN(mlp(2, 1, "critic"), mlp(4, 2, "generator"), latent_dim=4)
wgan.compile(keras.optimizers.Adam(2e-4, 0.5, 0.9), keras.optimizers.Adam(2e-4, 0.5, 0.9))
wgan.fit(ring, batch_size=16, epochs=1)
