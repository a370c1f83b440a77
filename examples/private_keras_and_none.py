"""A layer comes from TensorFlow's private copy of Keras, and a weight is compared with `None`."""

import tensorflow as tf
from tensorflow.python.keras.layers import Dense

model = tf.keras.Sequential([tf.keras.Input((4,)), Dense(1)])

if model.weights[0] == None:
    print("The model has not been built")
else:
    print(model(tf.ones((2, 4))))
