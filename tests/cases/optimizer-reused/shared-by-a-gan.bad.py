# tensorflow: 2.15
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

optimizer = keras.optimizers.Adam(2e-4)
critic = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
critic.compile(optimizer, "mse")
critic.trainable = False
combined = keras.Sequential([keras.Input((3,)), layers.Dense(2), critic])
combined.compile(optimizer, "mse")  # expect: optimizer-reused
critic.train_on_batch(np.ones((2, 2)), np.ones((2, 1)))
combined.train_on_batch(np.ones((2, 3)), np.ones((2, 1)))
