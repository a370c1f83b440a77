# tensorflow: 2.22
"""Elastic weight consolidation: learn a second task without forgetting the first."""

import keras
import numpy as np
import tensorflow as tf

loss_fn = keras.losses.SparseCategoricalCrossentropy(from_logits=True)


class Consolidation:
    def __init__(self, model, strength=50.0):
        self.model = model
        self.strength = strength
        self.anchors = {}

    def remember(self, x, y):
        with tf.GradientTape() as tape:
            loss = loss_fn(y, self.model(x))
        weights = self.model.trainable_weights
        for weight, grad in zip(weights, tape.gradient(loss, weights)):
            self.anchors[weight] = (weight.numpy(), tf.square(grad))  # expect: unhashable-tensor

    def penalty(self):
        total = 0.0
        for weight, (old, fisher) in zip(self.model.trainable_weights, self.anchors.values()):
            total += tf.reduce_sum(fisher * tf.square(weight - old))
        return self.strength / 2 * total


def make_task(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(32, 6)).astype("float32")
    return x, (x @ rng.normal(size=6) > 0).astype("int32")


def run():
    model = keras.Sequential([keras.Input((6,)), keras.layers.Dense(8, "relu"), keras.layers.Dense(2)])
    optimizer = keras.optimizers.SGD(0.1)
    ewc = Consolidation(model)
    for seed in range(2):
        x, y = make_task(seed)
        for _ in range(5):
            with tf.GradientTape() as tape:
                loss = loss_fn(y, model(x)) + ewc.penalty()
            optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)
        ewc.remember(x, y)
        print(f"task {seed}: {float(loss):.3f}")


if __name__ == "__main__":
    run()
