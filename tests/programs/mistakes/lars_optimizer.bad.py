# tensorflow: 2.22
"""Layer-wise adaptive rate scaling."""

from __future__ import annotations

import numpy as np
import tensorflow as tf
from keras import layers, models
from keras.optimizers import Optimizer


class LARS(Optimizer):
    def __init__(self, learning_rate: float = 0.1, momentum: float = 0.9, eta: float = 1e-3, **kw):
        super().__init__(learning_rate=learning_rate, **kw)
        self.momentum = momentum
        self.eta = eta

    def build(self, variables) -> None:
        if self.built:
            return
        super().build(variables)
        self._velocities = [self.add_variable_from_reference(v, "velocity") for v in variables]

    def _trust_ratio(self, weight, gradient):
        w_norm = tf.norm(weight)
        g_norm = tf.norm(gradient)
        if w_norm > 0 and g_norm > 0:  # expect: tensor-as-bool
            return self.eta * w_norm / g_norm
        return 1.0

    def update_step(self, gradient, variable, learning_rate) -> None:
        rate = tf.cast(learning_rate, variable.dtype)
        if len(variable.shape) > 1:
            rate *= self._trust_ratio(variable, gradient)
        velocity = self._velocities[self._get_variable_index(variable)]
        self.assign(velocity, self.momentum * velocity + rate * gradient)
        self.assign_sub(variable, velocity)

    def get_config(self) -> dict:
        config = super().get_config()
        config.update(momentum=self.momentum, eta=self.eta)
        return config


def smoke_test() -> None:
    x = np.random.randn(64, 10).astype("float32")
    y = np.random.randint(3, size=64)
    net = models.Sequential([layers.Input((10,)), layers.Dense(16, "relu"), layers.Dense(3, "softmax")])
    net.compile(optimizer=LARS(0.5), loss="sparse_categorical_crossentropy")
    net.fit(x, y, epochs=1, verbose=0)


if __name__ == "__main__":
    smoke_test()
