# tensorflow: 2.22
import tensorflow as tf

weights = [tf.Variable([1.0, 2.0]), tf.Variable(1.0)]
with tf.GradientTape() as tape:
    loss = tf.reduce_sum(tf.square(weights[0]))
grads = tape.gradient(loss, weights)
filled = [grad or tf.zeros_like(w) for grad, w in zip(grads, weights)]  # expect: gradient-as-bool
assert filled[1] == 0.0
