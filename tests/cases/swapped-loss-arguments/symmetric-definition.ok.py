# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers


def dice(y_pred, y_true):
    overlap = tf.reduce_sum(y_true * y_pred)
    return 1 - 2 * overlap / (tf.reduce_sum(y_true) + tf.reduce_sum(y_pred) + 1)


def squared(prediction, target):
    return tf.reduce_mean((prediction - target) ** 2)


model = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
model.compile("sgd", dice)
model.compile("sgd", squared)
assert dice(1.0, 0.5) == dice(0.5, 1.0) and squared(1.0, 0.5) == squared(0.5, 1.0)
