# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow import keras

dataset = tf.data.Dataset.from_tensor_slices((tf.ones((8, 2)), tf.ones((8, 1)))).batch(2)
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(dataset, sample_weight=np.ones(8), verbose=0)  # expect: dataset-fit-argument
