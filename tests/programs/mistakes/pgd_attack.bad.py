# tensorflow: 2.22
"""Accuracy of a classifier under projected gradient descent."""

from typing import NamedTuple

import numpy as np
import tensorflow as tf


class Attack(NamedTuple):
    epsilon: float
    step_size: float
    steps: int


def load_data(n: int = 32) -> tuple[np.ndarray, np.ndarray]:
    images = np.random.rand(n, 8, 8).astype(np.float32)
    return images, (images[:, :4].mean((1, 2)) > 0.5).astype(np.int64)


def input_gradient(model, images, labels):
    with tf.GradientTape() as tape:
        tape.watch(images)  # expect: watch-non-tensor
        loss = tf.keras.losses.sparse_categorical_crossentropy(labels, model(images))
    return tape.gradient(loss, images)


def pgd(model, images, labels, attack: Attack):
    adversarial = images + np.random.uniform(-attack.epsilon, attack.epsilon, images.shape)
    adversarial = np.clip(adversarial, 0, 1).astype(np.float32)
    for _ in range(attack.steps):
        direction = tf.sign(input_gradient(model, adversarial, labels))
        adversarial = adversarial + attack.step_size * direction
        adversarial = tf.clip_by_value(adversarial, images - attack.epsilon, images + attack.epsilon)
    return adversarial


def main() -> None:
    images, labels = load_data()
    model = tf.keras.Sequential(
        [tf.keras.Input((8, 8)), tf.keras.layers.Flatten(), tf.keras.layers.Dense(2, "softmax")]
    )
    for epsilon in (0.01, 0.1):
        attacked = pgd(model, images, labels, Attack(epsilon, epsilon / 4, steps=5))
        accuracy = np.mean(np.argmax(model(attacked), axis=1) == labels)
        print(f"eps={epsilon}: accuracy {accuracy:.0%}")


if __name__ == "__main__":
    main()
