# tensorflow: 2.22
from operator import methodcaller

import tensorflow as tf

weight = tf.Variable(1.0)
score = methodcaller("__abs__")


class Trainer:
    @tf.function
    def step(self, x):
        with tf.GradientTape() as tape:
            self.loss = score(weight * x)  # expect: graph-tensor-leak
        weight.assign_sub(0.1 * tape.gradient(self.loss, weight))


trainer = Trainer()
trainer.step(tf.constant(2.0))
assert trainer.loss.numpy() == 2.0
