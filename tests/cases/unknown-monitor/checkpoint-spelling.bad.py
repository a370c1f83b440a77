# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((2,)), layers.Dense(1, activation="sigmoid")])
model.compile("sgd", "binary_crossentropy", metrics=["acc"])
best = keras.callbacks.ModelCheckpoint("best.keras", "val_accuracy", save_best_only=True)  # expect: unknown-monitor
model.fit(np.ones((4, 2)), np.ones((4, 1)), validation_split=0.5, callbacks=[best], verbose=0)
assert best.best is not None
