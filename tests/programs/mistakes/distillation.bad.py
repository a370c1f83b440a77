# tensorflow: 2.15
import logging

import numpy as np
import tensorflow as tf
from tensorflow import keras

log = logging.getLogger("distill")


def classifier(width, depth):
    hidden = [keras.layers.Dense(width, activation="relu") for _ in range(depth)]
    return keras.Sequential([keras.Input((12,)), *hidden, keras.layers.Dense(4)])


class Distiller:
    """Trains a small student to follow the softened output of a teacher."""

    def __init__(self, teacher, student, temperature=3.0, alpha=0.1):
        self.teacher, self.student = teacher, student
        self.temperature, self.alpha = temperature, alpha
        self.hard_loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
        self.soft_loss = keras.losses.KLDivergence()
        self.optimizer = keras.optimizers.Adam()

    def soften(self, logits):
        return tf.nn.softmax(logits / self.temperature)

    def soft_labels(self, x):
        return self.soften(self.teacher.predict(x, verbose=0))  # expect: predict-under-tape

    def loss(self, x, y):
        logits = self.student(x, training=True)
        soft = self.soft_loss(self.soft_labels(x), self.soften(logits)) * self.temperature**2
        return self.alpha * self.hard_loss(y, logits) + (1 - self.alpha) * soft

    def fit(self, dataset, epochs):
        running = keras.metrics.Mean()
        for epoch in range(epochs):
            running.reset_state()
            for x, y in dataset:
                with tf.GradientTape() as tape:
                    value = self.loss(x, y)
                self.optimizer.minimize(value, self.student.trainable_weights, tape=tape)
                running.update_state(value)
            log.info("epoch %d: %.4f", epoch, running.result())


def main():
    x = np.random.randn(48, 12).astype("float32")
    y = x[:, :4].argmax(axis=1)
    teacher = classifier(32, 2)
    teacher.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    teacher.fit(x, y, verbose=0)

    distiller = Distiller(teacher, classifier(8, 1))
    distiller.fit(tf.data.Dataset.from_tensor_slices((x, y)).batch(16), epochs=1)


if __name__ == "__main__":
    main()
