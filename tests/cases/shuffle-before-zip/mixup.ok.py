# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


def mix(one, two):
    return (one[0] + two[0]) / 2, (one[1] + two[1]) / 2


examples = tf.data.Dataset.from_tensor_slices((tf.ones((8, 2)), tf.ones((8, 1))))
one, two = examples.shuffle(8).batch(2), examples.shuffle(8).batch(2)
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(tf.data.Dataset.zip((one, two)).map(mix), verbose=0)
model.fit(tf.data.Dataset.zip((one, one)).map(mix), verbose=0)
