# tensorflow: 2.22
import tensorflow as tf
from tensorflow.keras import layers

table = layers.Embedding(3, 2, mask_zero=True)
print(table.compute_mask(tf.constant([0, 1]), mask=None))
