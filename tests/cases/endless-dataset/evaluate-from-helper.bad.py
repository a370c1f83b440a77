# tensorflow: 2.15
import tensorflow as tf
from tensorflow import keras


def batches(count=None):
    dataset = tf.data.Dataset.from_tensor_slices((tf.ones((8, 2)), tf.ones((8, 1))))
    return dataset.shuffle(8).repeat(count).batch(4).prefetch(1)


model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.evaluate(batches(), verbose=0)  # expect: endless-dataset
