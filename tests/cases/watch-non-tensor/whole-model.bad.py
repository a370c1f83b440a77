# tensorflow: 2.22
import keras
import tensorflow as tf

model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
with tf.GradientTape() as tape:
    tape.watch(model)  # expect: watch-non-tensor
