# tensorflow: 2.22
"""Ancestral sampling from a denoising diffusion model of 2-D points."""

from types import SimpleNamespace

import keras
import numpy as np
import tensorflow as tf

cfg = SimpleNamespace(timesteps=8, beta_start=1e-4, beta_end=0.2, samples=32)


def noise_predictor():
    x, t = keras.Input((2,)), keras.Input((1,))
    h = keras.layers.Dense(32, activation="swish")(keras.layers.Concatenate()([x, t]))
    return keras.Model([x, t], keras.layers.Dense(2)(h))


class GaussianDiffusion:
    def __init__(self, network, timesteps, beta_start, beta_end):
        self.network = network
        self.timesteps = timesteps
        betas = np.linspace(beta_start, beta_end, timesteps)
        self.betas = tf.constant(betas, tf.float32)
        self.alpha_bars = tf.constant(np.cumprod(1 - betas), tf.float32)

    @tf.function
    def p_sample(self, x, t):
        beta, alpha_bar = tf.gather(self.betas, t), tf.gather(self.alpha_bars, t)
        time = tf.fill([tf.shape(x)[0], 1], tf.cast(t, tf.float32) / self.timesteps)
        eps = self.network([x, time], training=False)
        mean = (x - beta * eps / tf.sqrt(1 - alpha_bar)) / tf.sqrt(1 - beta)
        not_last = tf.cast(t > 0, tf.float32)
        return mean + not_last * tf.sqrt(beta) * tf.random.normal(tf.shape(x))

    def sample(self, n):
        x = tf.random.normal((n, 2))
        for t in reversed(range(self.timesteps)):
            x = self.p_sample(x, tf.constant(t))
        return x


diffusion = GaussianDiffusion(noise_predictor(), cfg.timesteps, cfg.beta_start, cfg.beta_end)
points = diffusion.sample(cfg.samples)
print("spread:", points.numpy().std(axis=0))

traces = diffusion.p_sample.experimental_get_tracing_count()
assert traces == 1, f"one graph should serve every timestep, but {traces} were built"
