# tensorflow: 2.22
import tensorflow as tf

points = tf.data.Dataset.range(4).map(lambda _: tf.random.normal([])).cache()
assert list(points.as_numpy_iterator()) == list(points.as_numpy_iterator())
