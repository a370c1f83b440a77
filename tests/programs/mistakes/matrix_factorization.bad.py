# tensorflow: 2.22
import numpy as np
import tensorflow as tf


class Recommender(object):

    def __init__(self, n_users, n_items, rank=4, use_bias=True, reg=0.01):
        self.reg = reg
        self.P = tf.Variable(tf.random.normal([n_users, rank], stddev=0.1), name="users")
        self.Q = tf.Variable(tf.random.normal([n_items, rank], stddev=0.1), name="items")
        self.item_bias = None
        if use_bias:
            self.item_bias = tf.Variable(tf.zeros([n_items]), name="item_bias")

    def parameters(self):
        return [p for p in (self.P, self.Q, self.item_bias) if p is not None]

    def predict(self, users, items):
        score = tf.reduce_sum(tf.gather(self.P, users) * tf.gather(self.Q, items), axis=1)
        if self.item_bias != None:  # expect: none-in-tensors
            score = score + tf.gather(self.item_bias, items)
        return score

    def loss(self, users, items, ratings):
        error = tf.reduce_mean(tf.square(self.predict(users, items) - ratings))
        return error + self.reg * (tf.nn.l2_loss(self.P) + tf.nn.l2_loss(self.Q))

    def fit(self, users, items, ratings, epochs=5, lr=0.1):
        optimizer = tf.optimizers.Adagrad(lr)
        for epoch in range(epochs):
            with tf.GradientTape() as t:
                current = self.loss(users, items, ratings)
            optimizer.apply_gradients(zip(t.gradient(current, self.parameters()), self.parameters()))
            print("Epoch %d, loss %f" % (epoch, current))
        return self


N_USERS = 30
N_ITEMS = 20
users = np.random.randint(N_USERS, size=200)
items = np.random.randint(N_ITEMS, size=200)
ratings = np.random.randint(1, 6, size=200).astype(np.float32)

rec = Recommender(N_USERS, N_ITEMS).fit(users, items, ratings)
scores = rec.predict(np.zeros(N_ITEMS, dtype=int), np.arange(N_ITEMS))
print("Top items for user 0:", np.argsort(-scores.numpy())[:5])
