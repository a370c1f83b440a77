# tensorflow: 2.22
import tensorflow as tf

weight = tf.Variable(2.0)
with tf.GradientTape() as tape:
    with tape.stop_recording():
        scaled = weight * 3.0  # expect: computed-outside-tape
    loss = tf.square(scaled)
assert tape.gradient(loss, weight) is not None
