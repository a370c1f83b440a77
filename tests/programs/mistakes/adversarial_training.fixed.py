# tensorflow: 2.22
# Adversarial training: each step also learns from an FGSM copy of its batch.
import numpy as np
import tensorflow as tf
from tensorflow.keras import Sequential, layers, losses, metrics, optimizers

config = {"epsilon": 0.05, "mix": 0.5, "epochs": 2, "batch": 16}

X = np.random.rand(64, 10).astype("float32")
Y = (X[:, :5].sum(1) > X[:, 5:].sum(1)).astype("int64")
loader = tf.data.Dataset.from_tensor_slices((X, Y)).batch(config["batch"])

net = Sequential([layers.Input((10,)), layers.Dense(16, activation="elu"), layers.Dense(2)])
criterion = losses.SparseCategoricalCrossentropy(from_logits=True)
optimizer = optimizers.Adam(1e-2)
robust_acc = metrics.SparseCategoricalAccuracy()


def perturb(x, slope):
    return tf.clip_by_value(x + config["epsilon"] * tf.sign(slope), 0.0, 1.0)


def train_batch(x, y):
    with tf.GradientTape() as tape:
        tape.watch(x)
        clean_loss = criterion(y, net(x, training=True))
    x_adv = perturb(x, tape.gradient(clean_loss, x))
    with tf.GradientTape() as tape:
        clean_loss = criterion(y, net(x, training=True))
        adv_logits = net(x_adv, training=True)
        loss = config["mix"] * clean_loss + (1 - config["mix"]) * criterion(y, adv_logits)
    optimizer.apply_gradients(zip(tape.gradient(loss, net.trainable_weights), net.trainable_weights))
    robust_acc.update_state(y, adv_logits)
    return loss


for epoch in range(config["epochs"]):
    robust_acc.reset_state()
    total = 0.0
    for x, y in loader:
        total += float(train_batch(x, y))
    print(f"[{epoch}] loss {total / len(loader):.3f}  robust accuracy {robust_acc.result():.2f}")
