# tensorflow: 2.22
import os
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "2"

import numpy as np
import tensorflow as tf
from keras.layers import Dense

USE_GRAPH = True
GAMMA = 0.99


def maybe_compile(fn):
    return tf.function(fn, reduce_retracing=True) if USE_GRAPH else fn


def standardize(values, eps=1e-8):
    centered = values - tf.reduce_mean(values)
    return centered / (np.std(values) + eps)  # expect: numpy-in-trace


def discount(rewards):
    out, running = np.zeros(len(rewards), np.float32), 0.0
    for t in reversed(range(len(rewards))):
        running = rewards[t] + GAMMA * running
        out[t] = running
    return out


class ActorCritic(tf.keras.Model):
    def __init__(self, n_actions):
        super().__init__()
        self.common = Dense(16, activation="relu")
        self.actor = Dense(n_actions)
        self.critic = Dense(1)

    def call(self, obs):
        h = self.common(obs)
        return self.actor(h), tf.squeeze(self.critic(h), -1)


net = ActorCritic(2)
opt = tf.keras.optimizers.RMSprop(7e-4)


@maybe_compile
def learn(obs, actions, returns):
    with tf.GradientTape() as tape:
        logits, values = net(obs)
        advantage = standardize(returns - tf.stop_gradient(values))
        neglogp = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=actions, logits=logits)
        loss = tf.reduce_mean(neglogp * advantage) + 0.5 * tf.reduce_mean((returns - values) ** 2)
    opt.apply_gradients(zip(tape.gradient(loss, net.trainable_variables), net.trainable_variables))
    return loss


for episode in range(3):
    obs = np.random.randn(20, 4).astype(np.float32)
    actions = tf.random.categorical(net(obs)[0], 1).numpy().ravel()
    rewards = (actions == (obs[:, 0] > 0)).astype(float)
    print("episode", episode, "loss", learn(obs, actions, discount(rewards)).numpy())
