# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

class Halve(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        rate = float(keras.backend.get_value(self.model.optimizer.lr))  # expect: removed-api
        keras.backend.set_value(self.model.optimizer.learning_rate, rate / 2)  # expect: removed-api


model = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
model.compile(keras.optimizers.SGD(0.5), "mse")
model.fit(np.ones((2, 2)), np.ones((2, 1)), callbacks=[Halve()], verbose=0)
assert float(model.optimizer.learning_rate) == 0.25
