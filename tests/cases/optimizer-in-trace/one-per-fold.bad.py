# tensorflow: 2.22
import tensorflow as tf

@tf.function
def step(optimizer, weight):
    optimizer.apply_gradients([(tf.constant(1.0), weight)])


for fold in range(2):
    weight = tf.Variable(1.0)
    optimizer = tf.keras.optimizers.Adam(0.1)
    step(optimizer, weight)  # expect: optimizer-in-trace
