# tensorflow: 2.22
import tensorflow as tf


def pipeline(count, batch_size):
    return (
        tf.data.Dataset.range(count)
        .batch(batch_size)  # The last one may be short.
        .map(lambda values: values * 2)
        .shuffle(buffer_size=count)  # expect: shuffle-after-batch
        .prefetch(1)
    )


dataset = pipeline(64, 8)
first = {frozenset(batch) for batch in dataset.as_numpy_iterator()}
assert first != {frozenset(batch) for batch in dataset.as_numpy_iterator()}
