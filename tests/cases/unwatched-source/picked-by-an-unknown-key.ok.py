# tensorflow: 2.22
import tensorflow as tf

inputs = {"data": tf.constant(2.0), "condition": tf.Variable(3.0)}
key = min(inputs)
with tf.GradientTape() as tape:
    y = inputs["data"] * inputs["condition"]
assert tape.gradient(y, inputs[key.lower()]) == 2.0
