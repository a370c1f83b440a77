# tensorflow: 2.22
import tensorflow as tf

model = tf.keras.Sequential([tf.keras.Input((2,)), tf.keras.layers.Dense(1)])
weights = model.layers[0].weights
assert not (weights[0] == None)  # expect: none-in-tensors
