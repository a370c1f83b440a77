# tensorflow: 2.22
import numpy as np
import tensorflow as tf

weight = tf.Variable([1.0, 2.0])
with tf.GradientTape() as tape:
    loss = np.mean(weight * weight)  # expect: gradient-cut
assert tape.gradient(loss, weight) is not None
