# tensorflow: 2.22
import keras
import tensorflow as tf

inputs = keras.Input((2,))
features = keras.layers.Dense(2)(inputs)
model = keras.Model(inputs, [features, keras.layers.Dense(3)(features)])
with tf.GradientTape() as tape:
    maps, scores = model(tf.ones((1, 2)))
    best = scores[:, tf.argmax(scores[0])]
assert tape.gradient(best, maps) is not None
