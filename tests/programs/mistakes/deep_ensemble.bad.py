# tensorflow: 2.22
"""Predictive uncertainty from an ensemble of regressors."""

import numpy as np
import tensorflow as tf

MEMBERS = {"narrow": 8, "medium": 16, "wide": 32}


def regressor(width):
    return tf.keras.Sequential([
        tf.keras.Input((1,)),
        tf.keras.layers.Dense(width, activation="softplus"),
        tf.keras.layers.Dense(2),
    ])


def gaussian_nll(y, output):
    mean, log_var = output[:, :1], output[:, 1:]
    return tf.reduce_mean(0.5 * log_var + 0.5 * tf.square(y - mean) * tf.exp(-log_var))


@tf.function
def train_step(net, optimizer, x, y):
    with tf.GradientTape() as tape:
        loss = gaussian_nll(y, net(x, training=True))
    optimizer.apply_gradients(zip(tape.gradient(loss, net.trainable_weights), net.trainable_weights))
    return loss


def fit_ensemble(x, y, epochs=2):
    nets = {name: regressor(width) for name, width in MEMBERS.items()}
    batches = tf.data.Dataset.from_tensor_slices((x, y)).shuffle(len(x)).batch(16)
    for name, net in nets.items():
        optimizer = tf.keras.optimizers.Adam(1e-2)
        for _ in range(epochs):
            for xb, yb in batches:
                loss = train_step(net, optimizer, xb, yb)  # expect: optimizer-in-trace
        print(f"{name:>8}: nll={loss:.3f}")
    return nets


def predict(nets, x):
    means = np.stack([net(x).numpy()[:, 0] for net in nets.values()])
    return means.mean(0), means.std(0)


x = np.linspace(-2, 2, 48, dtype="float32")[:, None]
y = x**3 + np.random.normal(0, 0.3, x.shape).astype("float32")
mean, spread = predict(fit_ensemble(x, y), 2 * x)
print("largest disagreement:", spread.max())
