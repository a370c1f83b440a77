# tensorflow: 2.22
import tensorflow as tf

LABELS = {"cat": 0, "dog": 1}


def label_of(path):
    return LABELS[tf.strings.split(path, "/")[0]]  # expect: unhashable-tensor


dataset = tf.data.Dataset.from_tensor_slices(["cat/1.png"]).map(label_of)
