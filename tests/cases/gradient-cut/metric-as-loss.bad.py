# tensorflow: 2.22
import keras
import tensorflow as tf

model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
error = keras.metrics.MeanSquaredError()
with tf.GradientTape() as tape:
    loss = error(tf.ones((2, 1)), model(tf.ones((2, 2))))  # expect: gradient-cut
assert tape.gradient(loss, model.trainable_variables)[0] is not None
