# tensorflow: 2.22
import tensorflow as tf

dataset = tf.data.Dataset.range(20)
for step in range(10):
    assert next(dataset) == step  # expect: dataset-as-sequence
