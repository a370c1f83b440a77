# tensorflow: 2.15
import numpy as np
import tensorflow as tf


class AccumulatingModel(tf.keras.Model):
    """Applies the mean gradient of several small batches, to act like one large batch."""

    def __init__(self, *args, every=4, **kwargs):
        super().__init__(*args, **kwargs)
        self.every = every
        self.batches_seen = tf.Variable(0, trainable=False)
        self.sums = [tf.Variable(tf.zeros_like(v), trainable=False) for v in self.trainable_variables]

    def flush(self):
        means = [total / self.every for total in self.sums]
        self.optimizer.apply_gradients(zip(means, self.trainable_variables))
        for total in self.sums:
            total.assign(tf.zeros_like(total))

    def train_step(self, data):
        x, y = data
        with tf.GradientTape() as tape:
            y_pred = self(x, training=True)
            loss = self.compiled_loss(y, y_pred)
        for total, grad in zip(self.sums, tape.gradient(loss, self.trainable_variables)):
            total.assign_add(grad)

        self.batches_seen.assign_add(1)
        tf.cond(tf.equal(self.batches_seen % self.every, 0), self.flush, lambda: None)

        self.compiled_metrics.update_state(y, y_pred)
        return {m.name: m.result() for m in self.metrics}


inputs = tf.keras.Input((5,))
hidden = tf.keras.layers.Dense(8, activation="relu")(inputs)
model = AccumulatingModel(inputs, tf.keras.layers.Dense(1)(hidden), every=4)
model.compile(optimizer=tf.keras.optimizers.SGD(0.05), loss="mse", metrics=["mae"])

x = np.random.randn(64, 5).astype("float32")
y = x.sum(axis=1, keepdims=True)
model.fit(x, y, batch_size=4, epochs=1, verbose=0)

updates = int(model.optimizer.iterations)
assert updates == 4, f"16 batches should make 4 updates, not {updates}"
