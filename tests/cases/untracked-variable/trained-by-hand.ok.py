# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


class Policy(keras.Model):
    def __init__(self):
        super().__init__()
        self.log_alpha = tf.Variable(0.0)

    def tune(self):
        with tf.GradientTape() as tape:
            loss = tf.exp(self.log_alpha)
        self.log_alpha.assign_sub(tape.gradient(loss, [self.log_alpha])[0])


Policy().tune()
