# tensorflow: 2.22
import tensorflow as tf


class Squash(tf.keras.layers.Layer):
    def call(self, boxes):
        boxes[:, :2] = tf.sigmoid(boxes[:, :2])  # expect: tensor-item-assignment
        return boxes


batches = tf.data.Dataset.from_generator(lambda: [[[1.0] * 4]], tf.float32)
Squash()(next(iter(batches)))
