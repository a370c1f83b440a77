# tensorflow: 2.22
import numpy as np
import tensorflow as tf

weight = tf.Variable(2.0)
losses = []
with tf.GradientTape() as tape:
    for reward in np.linspace(0.0, 1.0, 20):
        losses.append(weight * float(reward))
total = sum(losses)  # expect: computed-outside-tape
total = total / len(losses)
assert tape.gradient(total, weight) is not None
