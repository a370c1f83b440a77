# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow.keras import layers as L

VOCAB, MAXLEN, D_MODEL = 50, 12, 16


def positional_encoding(length, depth):
    angles = np.arange(length)[:, None] / 10000 ** (np.arange(depth // 2)[None] / (depth // 2))
    return tf.constant(np.concatenate([np.sin(angles), np.cos(angles)], -1), tf.float32)


class EncoderBlock(L.Layer):
    def __init__(self, d_model, heads, rate=0.1, **kwargs):
        super().__init__(**kwargs)
        self.rate = rate
        self.attention = L.MultiHeadAttention(heads, d_model // heads)
        self.expand = L.Dense(4 * d_model, activation="gelu")
        self.project = L.Dense(d_model)
        self.norms = [L.LayerNormalization(epsilon=1e-6) for _ in range(2)]

    def add_and_norm(self, i, x, branch, training):
        branch = L.Dropout(self.rate)(branch, training=training)  # expect: variable-in-trace
        return self.norms[i](L.Add()([x, branch]))

    def call(self, x, training=False):
        x = self.add_and_norm(0, x, self.attention(x, x), training)
        return self.add_and_norm(1, x, self.project(self.expand(x)), training)


class TextClassifier(tf.keras.Model):
    def __init__(self, n_blocks, n_classes):
        super().__init__()
        self.embed = L.Embedding(VOCAB, D_MODEL)
        self.positions = positional_encoding(MAXLEN, D_MODEL)
        self.blocks = [EncoderBlock(D_MODEL, heads=2) for _ in range(n_blocks)]
        self.head = L.Dense(n_classes)

    def call(self, tokens, training=False):
        x = self.embed(tokens) * D_MODEL**0.5 + self.positions
        for block in self.blocks:
            x = block(x, training=training)
        return self.head(tf.reduce_mean(x, axis=1))


tokens = np.random.randint(1, VOCAB, (32, MAXLEN))
labels = (tokens[:, 0] > VOCAB // 2).astype("int32")

clf = TextClassifier(n_blocks=1, n_classes=2)
clf.compile(optimizer="sgd", loss=tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True))
clf.fit(tokens, labels, batch_size=16, epochs=1)
