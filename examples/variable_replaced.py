"""`=` replaces a variable with a tensor, so the total never grows."""

import tensorflow as tf


class RunningTotal(tf.Module):
    def __init__(self):
        super().__init__()
        self.total = tf.Variable(0.0)

    @tf.function
    def add(self, amount):
        self.total = self.total + amount
        return self.total


running = RunningTotal()
for _ in range(3):
    print(running.add(tf.constant(1.0)))
