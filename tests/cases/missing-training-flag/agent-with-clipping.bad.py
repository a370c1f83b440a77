# tensorflow: 2.15
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers


class Agent:
    def __init__(self):
        self.norm = layers.BatchNormalization()
        self.net = keras.Sequential([keras.Input((1,)), self.norm, layers.Dense(1)])
        self.optimizer = keras.optimizers.SGD()

    def loss(self, states):
        return tf.reduce_mean(self.net(states) ** 2)  # expect: missing-training-flag

    @tf.function
    def learn(self, states):
        with tf.GradientTape() as tape:
            loss = self.loss(states)
        gradients = [tf.clip_by_norm(each, 1) for each in tape.gradient(loss, self.net.trainable_weights)]
        self.optimizer.apply_gradients(zip(gradients, self.net.trainable_weights))


agent = Agent()
agent.learn(tf.constant([[4.0], [6.0]]))
assert agent.norm.moving_mean[0] > 0
