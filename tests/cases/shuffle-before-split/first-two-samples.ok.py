# tensorflow: 2.22
import tensorflow as tf

dataset = tf.data.Dataset.range(100).shuffle(100)
print(list(dataset.take(1)), list(dataset.skip(1).take(1)))
