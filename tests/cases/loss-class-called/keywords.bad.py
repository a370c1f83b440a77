# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


def objective(labels, logits):
    return keras.losses.BinaryCrossentropy(y_true=labels, y_pred=logits, from_logits=True)  # expect: loss-class-called


assert objective(tf.ones(2), tf.zeros(2)) < 1
