# tensorflow: 2.22
import tensorflow as tf

weights = [tf.Variable(1.0), tf.Variable(2.0)]
with tf.GradientTape() as tape:
    fast = list(weights)
    for index in range(2):
        fast[index] = fast[index] * 0.5
    loss = fast[0] * fast[1]
assert tape.gradient(loss, weights)[0] == 0.5
