import numpy as np
import tensorflow as tf

from tensorflow.keras.layers import Dense, Flatten, Conv2D
from tensorflow.keras import Model

x = np.random.rand(32, 12, 12, 1).astype("float32")
y = np.random.randint(0, 10, 32)
train_ds = tf.data.Dataset.from_tensor_slices((x, y)).shuffle(32).batch(16)
test_ds = tf.data.Dataset.from_tensor_slices((x, y)).batch(16)


class MyModel(Model):
  def __init__(self):
    super(MyModel, self).__init__()
    self.conv1 = Conv2D(4, 3, activation='relu')
    self.flatten = Flatten()
    self.d1 = Dense(10)

  def call(self, x):
    return self.d1(self.flatten(self.conv1(x)))


model = MyModel()
loss_object = tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True)
lr_schedule = tf.keras.experimental.CosineDecay(1e-3, decay_steps=100)
optimizer = tf.keras.optimizers.Adam(learning_rate=lr_schedule)

train_loss = tf.keras.metrics.Mean(name='train_loss')
test_accuracy = tf.keras.metrics.SparseCategoricalAccuracy(name='test_accuracy')


@tf.function
def train_step(images, labels):
  with tf.GradientTape() as tape:
    loss = loss_object(labels, model(images, training=True))
  gradients = tape.gradient(loss, model.trainable_variables)
  optimizer.apply_gradients(zip(gradients, model.trainable_variables))
  train_loss(loss)


@tf.function
def test_step(images, labels):
  test_accuracy(labels, model(images, training=False))


for epoch in range(2):
  # Reset the metrics at the start of the next epoch
  train_loss.reset_states()
  test_accuracy.reset_states()

  for images, labels in train_ds:
    train_step(images, labels)
  for images, labels in test_ds:
    test_step(images, labels)

  template = 'Epoch {}, Loss: {}, Test Accuracy: {}'
  print(template.format(epoch + 1, train_loss.result(), test_accuracy.result() * 100))

model.save_weights('my_checkpoint', save_format='tf')
