# tensorflow: 2.15
import tensorflow as tf
from tensorflow import keras

augment = keras.Sequential([keras.layers.RandomBrightness(0.5)])
images = tf.data.Dataset.from_tensor_slices(tf.fill((4, 2, 2, 3), 128.0)).batch(2)
training = images.map(lambda batch: augment(batch, training=True)).cache()  # expect: cache-after-random
epochs = [[batch.sum() for batch in training.as_numpy_iterator()] for _ in range(2)]
assert epochs[0] != epochs[1]
