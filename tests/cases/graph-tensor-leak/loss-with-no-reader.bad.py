# tensorflow: 2.22
import tensorflow as tf

class Autoencoder(tf.keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = tf.keras.layers.Dense(2)

    def call(self, x):
        y = self.dense(x)
        self.sparsity_loss = tf.reduce_mean(tf.abs(y))  # expect: graph-tensor-leak
        return y


model = Autoencoder()
model.compile("sgd", "mse")
model.fit(tf.ones((4, 2)), tf.ones((4, 2)), verbose=0)
model(tf.ones((4, 2)))
assert len(model.losses) == 1
