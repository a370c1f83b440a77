# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

base = keras.Sequential([keras.Input((2,)), layers.BatchNormalization()])
features = keras.Input((2,))
hidden = layers.Dropout(0.5)(base(features, training=False), training=True)
model = keras.Model(features, layers.Dense(1)(layers.Dropout(0.0)(hidden)))
optimizer = keras.optimizers.SGD()
with tf.GradientTape() as tape:
    loss = tf.reduce_mean(model(tf.ones((2, 2))))
optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)
