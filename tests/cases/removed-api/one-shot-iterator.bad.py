# tensorflow: 2.22
import tensorflow as tf

batches = tf.data.Dataset.range(4).batch(2)
print(batches.make_one_shot_iterator().get_next())  # expect: removed-api
