# tensorflow: 2.22
import tensorflow as tf

dataset = tf.data.Dataset.range(10)
training = dataset[:8]  # expect: dataset-as-sequence
validation = dataset[8:]  # expect: dataset-as-sequence
third = dataset[2]  # expect: dataset-as-sequence
assert (len(training), len(validation), third) == (8, 2, 2)
