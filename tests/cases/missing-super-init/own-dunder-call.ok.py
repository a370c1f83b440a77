# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


class Hinge(keras.losses.Loss):
    def __init__(self, margin):
        self.margin = margin

    def __call__(self, y_true, y_pred):
        return tf.nn.relu(self.margin - y_true * y_pred)


print(Hinge(1.0)(1.0, 0.5))
