# tensorflow: 2.15
import random
from collections import deque

import numpy as np
import tensorflow as tf
from tensorflow.keras.layers import Dense
from tensorflow.keras.models import Sequential, clone_model
from tensorflow.keras.optimizers import Adam


class Corridor:
    def reset(self):
        self.pos = 0
        return np.eye(5, dtype=np.float32)[self.pos]

    def step(self, action):
        self.pos = min(max(self.pos + (1 if action else -1), 0), 4)
        return np.eye(5, dtype=np.float32)[self.pos], float(self.pos == 4), self.pos == 4


class DQNAgent:
    def __init__(self, state_size, action_size):
        self.state_size = state_size
        self.action_size = action_size
        self.memory = deque(maxlen=500)
        self.gamma = 0.95
        self.epsilon = 1.0
        self.model = self._build_model()
        self.target_model = clone_model(self.model)
        self.optimizer = Adam(1e-3)

    def _build_model(self):
        return Sequential([Dense(24, activation='relu', input_dim=self.state_size),
                           Dense(self.action_size)])

    def act(self, state):
        if np.random.rand() <= self.epsilon:
            return random.randrange(self.action_size)
        return int(np.argmax(self.model(state[None])[0]))

    def _targets(self, rewards, next_states, dones):
        next_q = self.target_model.predict(next_states, verbose=0)  # expect: predict-in-trace
        return rewards + self.gamma * (1. - dones) * tf.reduce_max(next_q, axis=1)

    @tf.function
    def _learn(self, states, actions, rewards, next_states, dones):
        targets = self._targets(rewards, next_states, dones)
        mask = tf.one_hot(tf.cast(actions, tf.int32), self.action_size)
        with tf.GradientTape() as tape:
            q = tf.reduce_sum(self.model(states) * mask, axis=1)
            loss = tf.reduce_mean(tf.square(targets - q))
        grads = tape.gradient(loss, self.model.trainable_variables)
        self.optimizer.apply_gradients(zip(grads, self.model.trainable_variables))

    def replay(self, batch_size):
        batch = random.sample(self.memory, batch_size)
        self._learn(*[np.array(column, dtype=np.float32) for column in zip(*batch)])
        self.epsilon = max(0.05, self.epsilon * 0.99)


if __name__ == '__main__':
    env = Corridor()
    agent = DQNAgent(5, 2)
    for episode in range(4):
        state = env.reset()
        for t in range(20):
            action = agent.act(state)
            next_state, reward, done = env.step(action)
            agent.memory.append((state, action, reward, next_state, done))
            state = next_state
            if len(agent.memory) > 8:
                agent.replay(8)
            if done:
                break
        agent.target_model.set_weights(agent.model.get_weights())
