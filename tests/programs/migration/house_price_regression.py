"""Regression on tabular data, with a preprocessing layer and a custom metric."""
import numpy as np
import tensorflow as tf
from keras import backend as K
from tensorflow import keras
from tensorflow.keras import layers
from tensorflow.keras.layers.experimental import preprocessing

train_features = np.random.normal(50, 10, (40, 9)).astype("float32")
train_labels = train_features[:, :3].sum(axis=1, keepdims=True)

normalizer = preprocessing.Normalization()
normalizer.adapt(train_features)


def root_mean_squared_error(y_true, y_pred):
    return K.sqrt(K.mean(K.square(y_pred - y_true)))


def build_and_compile_model(norm):
    model = keras.Sequential([
        keras.Input(shape=9),
        norm,
        layers.Dense(16, activation='relu', kernel_regularizer=keras.regularizers.l2(l=0.001)),
        layers.Dense(1)
    ])
    model.compile(loss=keras.losses.mean_absolute_error,
                  optimizer=tf.keras.optimizers.Adam(0.001),
                  metrics=[root_mean_squared_error])
    return model


dnn_model = build_and_compile_model(normalizer)
history = dnn_model.fit(train_features, train_labels, validation_split=0.2, verbose=0, epochs=1)
print(history.history['val_root_mean_squared_error'])

test_predictions = dnn_model.predict(train_features[:5]).flatten()
print(test_predictions)
