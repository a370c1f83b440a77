# tensorflow: 2.22
import tensorflow as tf

weights = [tf.Variable([1.0, 2.0]), tf.Variable(1.0)]
with tf.GradientTape() as tape:
    loss = tf.reduce_sum(tf.square(weights[0]))
present = list(filter(None, tape.gradient(loss, weights)))  # expect: gradient-as-bool
assert len(present) == 1
