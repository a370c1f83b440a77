# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


def batches(is_training):
    dataset = tf.data.Dataset.from_tensor_slices((tf.ones((8, 2)), tf.ones((8, 1))))
    if is_training:
        dataset = dataset.repeat()
    return dataset.batch(4)


model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(batches(True), steps_per_epoch=2, validation_data=batches(False), verbose=0)
