# tensorflow: 2.22
import numpy as np
from tensorflow import keras
from tensorflow.keras import layers

features = keras.Input(shape=(3))  # expect: removed-argument
hidden = layers.Dense(2, name="block/dense")(features)  # expect: removed-argument
model = keras.Model(features, layers.Dropout(0.1)(hidden, False))  # expect: removed-argument
model.compile(
    keras.optimizers.Adam(epsilon=None),  # expect: removed-argument
    keras.losses.MeanSquaredError(reduction="auto"),  # expect: removed-argument
    metrics="mae",  # expect: removed-argument
)
rows = np.ones((4, 3))
model.fit(rows, rows[:, :2], batch_size=2, steps_per_epoch=len(rows) / 2, verbose=0)  # expect: removed-argument
