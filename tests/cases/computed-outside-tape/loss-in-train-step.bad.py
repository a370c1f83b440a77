# tensorflow: 2.22
import keras
import tensorflow as tf


class Regressor(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = keras.layers.Dense(1)

    def call(self, x):
        return self.dense(x)

    def train_step(self, data):
        x, y = data
        with tf.GradientTape() as tape:
            prediction = self(x, training=True)
        loss = keras.losses.MeanSquaredError()(y, prediction)  # expect: computed-outside-tape
        gradients = tape.gradient(loss, self.trainable_variables)
        self.optimizer.apply_gradients(zip(gradients, self.trainable_variables))
        return {"loss": loss}


model = Regressor()
model.compile("sgd")
model.fit(tf.ones((4, 2)), tf.ones((4, 1)), verbose=0)
