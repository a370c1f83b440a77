# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((2,)), layers.Dropout(0.5), layers.Dense(1)])
optimizer = keras.optimizers.SGD()
batch = tf.ones((2, 2))
with tf.GradientTape() as tape:
    target = tf.stop_gradient(model(batch))
    loss = tf.reduce_mean((model(batch, training=True) - target) ** 2)
optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)
