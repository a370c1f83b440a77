# tensorflow: 2.22
import tensorflow as tf


class Loader:
    def __init__(self, count):
        self.dataset = tf.data.Dataset.range(count)
        self.dataset.batch(4)  # expect: result-discarded


assert len(Loader(8).dataset) == 2
