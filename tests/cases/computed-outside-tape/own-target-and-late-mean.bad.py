# tensorflow: 2.22
import keras
import tensorflow as tf

model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
states = tf.ones((2, 2))
goal = model(states) + 1.0
with tf.GradientTape() as tape:
    errors = tf.square(model(states) - goal)
loss = tf.reduce_mean(errors)  # expect: computed-outside-tape
assert tape.gradient(loss, model.trainable_variables)[0] is not None
