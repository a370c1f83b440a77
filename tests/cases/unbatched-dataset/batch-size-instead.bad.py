# tensorflow: 2.15
import tensorflow as tf
from tensorflow import keras

dataset = tf.data.Dataset.from_tensor_slices((tf.ones((8, 2)), tf.ones((8, 1))))
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(dataset, batch_size=4, verbose=0)  # expect: unbatched-dataset
assert model.optimizer.iterations.numpy() == 2
