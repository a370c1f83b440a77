# tensorflow: 2.22
import keras
import tensorflow as tf

generator = keras.Sequential([keras.Input((2,)), keras.layers.Dense(2)])
critic = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
fake = generator(tf.ones((2, 2)))  # expect: computed-outside-tape
with tf.GradientTape() as tape:
    loss = -tf.reduce_mean(critic(fake))
assert tape.gradient(loss, generator.trainable_variables)[0] is not None
