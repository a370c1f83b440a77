# tensorflow: 2.22
import keras
import tensorflow as tf
from keras import layers

temperature = 0.1
batch_size = 16
width = 16


def two_views(signal):
    jitter = lambda: signal + tf.random.normal(tf.shape(signal), stddev=0.1)
    return jitter(), jitter()


def nt_xent(z1, z2):
    z1 = tf.math.l2_normalize(z1, axis=1)
    z2 = tf.math.l2_normalize(z2, axis=1)
    similarities = tf.matmul(z1, z2, transpose_b=True) / temperature
    n = tf.shape(z1)[0]
    positives = tf.range(n)
    forward = tf.nn.sparse_softmax_cross_entropy_with_logits(positives, similarities)
    backward = tf.nn.sparse_softmax_cross_entropy_with_logits(positives, tf.transpose(similarities))
    return tf.reduce_mean(forward + backward) / 2


class ContrastiveModel(keras.Model):
    def __init__(self):
        super().__init__()
        self.encoder = keras.Sequential([keras.Input((24,)), layers.Dense(width, "relu")])
        self.projection = keras.Sequential([keras.Input((width,)), layers.Dense(8)])
        self.tracker = keras.metrics.Mean(name="c_loss")

    @property
    def metrics(self):
        return [self.tracker]

    def call(self, x, training=False):
        return self.projection(self.encoder(x, training=training), training=training)

    def train_step(self, data):
        first, second = data
        with tf.GradientTape() as tape:
            loss = nt_xent(self(first, training=True), self(second, training=True))
        gradients = tape.gradient(loss, self.trainable_weights)
        self.optimizer.apply_gradients(zip(gradients, self.trainable_weights))
        self.tracker.update_state(loss)
        return {m.name: m.result() for m in self.metrics}


unlabeled = (
    tf.data.Dataset.from_tensor_slices(tf.random.normal((70, 24)))
    .shuffle(70)
    .map(two_views)
    .batch(batch_size)
    .prefetch(tf.data.AUTOTUNE)
)

pretraining = ContrastiveModel()
pretraining.compile(optimizer=keras.optimizers.Adam())
pretraining.fit(unlabeled, epochs=1)
