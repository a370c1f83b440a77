# tensorflow: 2.22
"""Recover the diffusivity of a rod by differentiating through a finite-difference solver."""

from dataclasses import dataclass

import tensorflow as tf


@dataclass
class Rod:
    cells: int = 16
    dt: float = 0.2
    steps: int = 10
    left_temperature: float = 1.0

    def initial(self) -> tf.Tensor:
        return tf.zeros(self.cells)


def laplacian(u: tf.Tensor) -> tf.Tensor:
    padded = tf.concat([u[:1], u, u[-1:]], axis=0)
    return padded[:-2] - 2.0 * u + padded[2:]


def apply_boundary(u: tf.Tensor, rod: Rod) -> tf.Tensor:
    u[0] = rod.left_temperature  # expect: tensor-item-assignment
    return u


def solve(diffusivity, rod: Rod) -> tf.Tensor:
    u = rod.initial()
    for _ in range(rod.steps):
        u = apply_boundary(u + rod.dt * diffusivity * laplacian(u), rod)
    return u


def recover(measured: tf.Tensor, rod: Rod, iterations: int = 10) -> float:
    log_diffusivity = tf.Variable(-1.0)
    optimizer = tf.keras.optimizers.Adam(0.1)
    for _ in range(iterations):
        with tf.GradientTape() as tape:
            misfit = tf.reduce_sum((solve(tf.exp(log_diffusivity), rod) - measured) ** 2)
        optimizer.apply_gradients([(tape.gradient(misfit, log_diffusivity), log_diffusivity)])
    return float(tf.exp(log_diffusivity))


if __name__ == "__main__":
    rod = Rod()
    print(f"diffusivity: {recover(solve(0.8, rod), rod):.2f} (true: 0.80)")
