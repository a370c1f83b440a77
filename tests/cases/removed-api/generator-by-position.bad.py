# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

model = keras.Sequential([keras.Input((2,)), layers.Dense(1, activation="sigmoid")])
model.compile("sgd", "mse")
batches = ((np.ones((2, 2)), np.ones((2, 1))) for _ in range(9))
history = model.fit_generator(batches, 1, 2, verbose=0, workers=1)  # expect: removed-api
assert len(history.epoch) == 2
print(model.predict_classes(np.ones((2, 2))))  # expect: removed-api
print(model.optimizer.variables())  # expect: removed-api
