# tensorflow: 2.22
import keras
import tensorflow as tf

inputs = keras.Input((2,))
hidden = keras.layers.Dense(2)(inputs)
whole = keras.Model(inputs, keras.layers.Dense(1)(hidden))
trunk = keras.Model(whole.input, whole.layers[1].output)
x = tf.ones((2, 2))
anchor = whole(x)
with tf.GradientTape() as tape:
    loss = tf.reduce_sum(trunk(x) * anchor)
assert tape.gradient(loss, whole.trainable_variables)[0] is not None
