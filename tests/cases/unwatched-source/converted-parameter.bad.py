# tensorflow: 2.22
import keras
import numpy as np
import tensorflow as tf


def saliency(model, image):
    image = tf.convert_to_tensor(image)
    with tf.GradientTape() as tape:
        score = model(image)
    return tape.gradient(score, image)  # expect: unwatched-source


model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
assert saliency(model, np.ones((1, 2), "float32")) is not None
