# tensorflow: 2.22
"""PPO on a contextual bandit, with the entropy bonus annealed to nothing."""
import dataclasses

import numpy as np
import tensorflow as tf

tfkl = tf.keras.layers


@dataclasses.dataclass(frozen=True)
class Hyper:
    obs_dim: int = 4
    n_actions: int = 3
    clip: float = 0.2
    entropy: float = 0.05
    iterations: int = 4


class PPO:
    def __init__(self, hp):
        self.hp = hp
        self.entropy_coef = hp.entropy
        obs = tfkl.Input((hp.obs_dim,))
        torso = tfkl.Dense(16, activation="tanh")(obs)
        self.net = tf.keras.Model(obs, [tfkl.Dense(hp.n_actions)(torso), tfkl.Dense(1)(torso)])
        self.opt = tf.keras.optimizers.Adam(3e-4)
        self.update = tf.function(self._update)

    def anneal(self, progress):
        self.entropy_coef = self.hp.entropy * (1.0 - progress)

    def collect(self, n):
        obs = tf.random.normal((n, self.hp.obs_dim))
        logits, value = self.net(obs)
        act = tf.random.categorical(logits, 1)[:, 0]
        ret = tf.cast(act == tf.argmax(obs[:, :3], axis=1), tf.float32)
        logp = tf.gather(tf.nn.log_softmax(logits), act, batch_dims=1)
        return dict(obs=obs, act=act, ret=ret, old_logp=logp, adv=ret - value[:, 0])

    def _update(self, obs, act, ret, old_logp, adv):
        with tf.GradientTape() as tape:
            logits, value = self.net(obs)
            logp_all = tf.nn.log_softmax(logits)
            ratio = tf.exp(tf.gather(logp_all, act, batch_dims=1) - old_logp)
            clipped = tf.clip_by_value(ratio, 1 - self.hp.clip, 1 + self.hp.clip)
            pi_loss = -tf.reduce_mean(tf.minimum(ratio * adv, clipped * adv))
            v_loss = tf.reduce_mean((ret - value[:, 0]) ** 2)
            entropy = -tf.reduce_mean(tf.reduce_sum(tf.exp(logp_all) * logp_all, -1))
            bonus = self.entropy_coef * entropy  # expect: stale-capture
            loss = pi_loss + 0.5 * v_loss - bonus
        params = self.net.trainable_variables
        self.opt.apply_gradients(zip(tape.gradient(loss, params), params))
        return {"loss": loss, "bonus": bonus}


def train(hp=Hyper()):
    agent = PPO(hp)
    for it in range(hp.iterations):
        agent.anneal(it / (hp.iterations - 1))
        stats = agent.update(**agent.collect(32))
        print(it, {k: round(float(v), 4) for k, v in stats.items()})
    return stats


final = train()
assert np.isclose(final["bonus"], 0.0), "the entropy bonus was never annealed"
