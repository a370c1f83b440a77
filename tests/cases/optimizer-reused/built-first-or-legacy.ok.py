# tensorflow: 2.15
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

first = keras.Sequential([keras.Input((2,)), layers.Dense(2)])
second = keras.Sequential([keras.Input((2,)), layers.Dense(2)])
built, legacy = keras.optimizers.Adam(), keras.optimizers.legacy.Adam()
built.build(first.trainable_weights + second.trainable_weights)
for optimizer in (built, legacy):
    for model in (first, second):
        model.compile(optimizer, "mse")
        model.train_on_batch(np.eye(2), np.eye(2))
