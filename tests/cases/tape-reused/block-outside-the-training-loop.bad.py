# tensorflow: 2.22
import tensorflow as tf

weight = tf.Variable(2.0)
with tf.GradientTape() as tape:
    loss = tf.square(weight)
for _ in range(100):
    weight.assign_sub(0.01 * tape.gradient(loss, weight))  # expect: tape-reused
