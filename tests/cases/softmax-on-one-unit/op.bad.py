# tensorflow: 2.22
import tensorflow as tf
from tensorflow.keras import layers

score = layers.Dense(1, kernel_initializer="ones")(tf.constant([[-5.0]]))
probability = tf.nn.softmax(score)  # expect: softmax-on-one-unit
assert probability[0, 0] < 0.5
