# tensorflow: 2.22
import numpy as np
import tensorflow as tf
from tensorflow.keras import layers

NOISE_DIM = 16
BATCH_SIZE = 8
EPOCHS = 2

images = np.random.uniform(-1, 1, (32, 8, 8, 1)).astype("float32")
train_dataset = tf.data.Dataset.from_tensor_slices(images).shuffle(32).batch(BATCH_SIZE)


def make_generator():
    model = tf.keras.Sequential()
    model.add(layers.Input((NOISE_DIM,)))
    model.add(layers.Dense(4 * 4 * 8, use_bias=False))
    model.add(layers.LeakyReLU())
    model.add(layers.Reshape((4, 4, 8)))
    model.add(layers.Conv2DTranspose(1, 3, strides=2, padding="same", activation="tanh"))
    return model


def make_discriminator():
    model = tf.keras.Sequential()
    model.add(layers.Input((8, 8, 1)))
    model.add(layers.Conv2D(8, 3, strides=2, padding="same"))
    model.add(layers.LeakyReLU())
    model.add(layers.Flatten())
    model.add(layers.Dense(1))
    return model


generator = make_generator()
discriminator = make_discriminator()
cross_entropy = tf.keras.losses.BinaryCrossentropy(from_logits=True)
g_opt = tf.keras.optimizers.Adam(2e-4, beta_1=0.5)
d_opt = tf.keras.optimizers.Adam(2e-4, beta_1=0.5)


def update(net, opt, tape, loss):
    grads = tape.gradient(loss, net.trainable_variables)  # expect: tape-reused
    opt.apply_gradients(zip(grads, net.trainable_variables))


@tf.function
def train_step(real):
    noise = tf.random.normal([BATCH_SIZE, NOISE_DIM])
    with tf.GradientTape() as tape:
        fake = generator(noise, training=True)
        real_out = discriminator(real, training=True)
        fake_out = discriminator(fake, training=True)
        g_loss = cross_entropy(tf.ones_like(fake_out), fake_out)
        d_loss = cross_entropy(tf.ones_like(real_out), real_out)
        d_loss += cross_entropy(tf.zeros_like(fake_out), fake_out)
    update(generator, g_opt, tape, g_loss)
    update(discriminator, d_opt, tape, d_loss)
    return g_loss, d_loss


for epoch in range(EPOCHS):
    for batch in train_dataset:
        g, d = train_step(batch)
    print("epoch {}: G {:.3f} D {:.3f}".format(epoch + 1, g.numpy(), d.numpy()))
