# tensorflow: 2.22
import keras
import tensorflow as tf


def mistakes(y_true, y_pred):
    return tf.abs(y_true - tf.round(y_pred))


model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile(loss=mistakes)
model.evaluate(tf.ones((4, 2)), tf.ones((4, 1)), verbose=0)
