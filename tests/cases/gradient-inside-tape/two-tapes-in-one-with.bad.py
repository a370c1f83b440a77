# tensorflow: 2.22
import tensorflow as tf

generator, critic = tf.Variable(1.0), tf.Variable(2.0)
with tf.GradientTape() as first, tf.GradientTape() as second:
    score = generator * critic
    one = first.gradient(score, generator)  # expect: gradient-inside-tape
    again = first.gradient(score, critic)  # expect: gradient-inside-tape
assert again == 1.0
