# tensorflow: 2.22
import tensorflow as tf

batches = tf.compat.v1.data.Dataset.range(4).batch(2)
print(batches.make_one_shot_iterator().get_next(), batches.output_shapes)
