# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers


def halve(x):
    return tf.multiply(x, 0.5)


features = keras.Input((3,))
doubled = layers.Lambda(lambda pair: tf.concat(pair, axis=1))([features, features])
model = keras.Model(features, layers.Lambda(halve)(doubled))
print(tf.reduce_sum(model(np.ones((1, 3)))))
