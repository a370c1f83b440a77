# tensorflow: 2.22
import tensorflow as tf

weights = {"hidden": tf.Variable(1.0)}
weights["hidden"] -= 0.5  # expect: variable-rebound
assert weights["hidden"] == 0.5
