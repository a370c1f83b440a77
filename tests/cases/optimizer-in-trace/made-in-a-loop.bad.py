# tensorflow: 2.15
import tensorflow as tf

weight = tf.Variable(3.0)


@tf.function
def train():
    for _ in range(3):
        tf.keras.optimizers.Adam(0.5).minimize(lambda: weight * weight, [weight])  # expect: optimizer-in-trace


train()
