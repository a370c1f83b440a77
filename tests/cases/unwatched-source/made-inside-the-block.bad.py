# tensorflow: 2.22
import keras
import tensorflow as tf

critic = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
real, fake = tf.ones((2, 2)), tf.zeros((2, 2))
with tf.GradientTape() as tape:
    mixed = 0.5 * real + 0.5 * fake
    score = critic(mixed)
assert tape.gradient(score, [mixed])[0] is not None  # expect: unwatched-source
