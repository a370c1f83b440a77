# tensorflow: 2.22
import tensorflow as tf


class Trainer:
    def __init__(self):
        self.weight = tf.Variable(1.0)
        self.optimizer = None

    @tf.function
    def step(self):
        self.optimizer = self.optimizer or tf.keras.optimizers.SGD(0.5)
        self.optimizer.apply_gradients([(tf.constant(1.0), self.weight)])


trainer = Trainer()
trainer.step()
trainer.step()
assert trainer.weight.numpy() == 0.0
