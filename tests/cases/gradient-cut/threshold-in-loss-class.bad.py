# tensorflow: 2.22
import keras
import tensorflow as tf


class Dice(keras.losses.Loss):
    def call(self, y_true, y_pred):
        mask = tf.cast(y_pred > 0.5, tf.float32)  # expect: gradient-cut
        return 1.0 - tf.reduce_sum(mask * y_true) / (tf.reduce_sum(mask + y_true) + 1.0)


model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile(optimizer="sgd", loss=Dice())
model.fit(tf.ones((4, 2)), tf.ones((4, 1)), verbose=0)
