"""Save checkpoints during training, lower the learning rate, and resume."""
import os

import numpy as np
import tensorflow as tf
from tensorflow import keras

train_images = np.random.rand(32, 49).astype("float32")
train_labels = np.random.randint(0, 10, 32)


def create_model():
    model = tf.keras.models.Sequential([
        keras.layers.Dense(16, activation='relu', input_shape=(49,)),
        keras.layers.Dropout(0.2),
        keras.layers.Dense(10)
    ])
    model.compile(optimizer='adam',
                  loss=tf.losses.SparseCategoricalCrossentropy(from_logits=True),
                  metrics=['accuracy'])
    return model


class PrintLearningRate(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        lr = float(keras.backend.get_value(self.model.optimizer.lr))
        print("Epoch {}: learning rate {:.5f}".format(epoch, lr))


os.makedirs("training_1", exist_ok=True)
checkpoint_path = "training_1/cp.ckpt"

callbacks = [
    keras.callbacks.ModelCheckpoint(filepath=checkpoint_path, save_weights_only=True,
                                    verbose=1, period=1),
    keras.callbacks.EarlyStopping(monitor='val_loss', patience=3),
    keras.callbacks.ReduceLROnPlateau(monitor='val_loss', factor=0.2, patience=1, min_lr=1e-5),
    PrintLearningRate(),
]

model = create_model()
model.fit(train_images, train_labels, epochs=2, validation_split=0.25, callbacks=callbacks)

# A fresh model picks up where the first left off
model = create_model()
model.load_weights(checkpoint_path)
loss, acc = model.evaluate(train_images, train_labels, verbose=2)
print("Restored model, accuracy: {:5.2f}%".format(100 * acc))
