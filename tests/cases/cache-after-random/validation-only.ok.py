# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras

examples = tf.data.Dataset.from_tensor_slices((tf.ones((8, 2)), tf.ones((8, 1))))
validation = examples.shuffle(8).batch(2).cache()
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(examples.batch(2), validation_data=validation, verbose=0)
