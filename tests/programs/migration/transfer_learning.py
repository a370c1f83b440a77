"""Put a new classifier on a convolutional base, then fine-tune the top of the base."""
import numpy as np
import tensorflow as tf

IMG_SIZE = (32, 32)
IMG_SHAPE = IMG_SIZE + (3,)
base_learning_rate = 0.0001

images = np.random.randint(0, 256, (8,) + IMG_SHAPE).astype("float32")
labels = np.random.randint(0, 2, (8, 1))
train_dataset = tf.data.Dataset.from_tensor_slices((images, labels)).batch(8)
train_dataset = train_dataset.prefetch(buffer_size=tf.data.experimental.AUTOTUNE)

data_augmentation = tf.keras.Sequential([
    tf.keras.layers.experimental.preprocessing.RandomFlip('horizontal'),
    tf.keras.layers.experimental.preprocessing.RandomRotation(0.2),
])
rescale = tf.keras.layers.experimental.preprocessing.Rescaling(1./127.5, offset=-1)

base_model = tf.keras.applications.MobileNet(input_shape=IMG_SHAPE, alpha=0.25,
                                             include_top=False, weights=None)
base_model.trainable = False

inputs = tf.keras.Input(shape=IMG_SHAPE)
x = data_augmentation(inputs)
x = rescale(x)
x = base_model(x, training=False)
x = tf.keras.layers.GlobalAveragePooling2D()(x)
x = tf.keras.layers.Dropout(0.2)(x)
outputs = tf.keras.layers.Dense(1)(x)
model = tf.keras.Model(inputs, outputs)

model.compile(optimizer=tf.keras.optimizers.Adam(lr=base_learning_rate),
              loss=tf.keras.losses.BinaryCrossentropy(from_logits=True),
              metrics=['accuracy'])
history = model.fit(train_dataset, epochs=1)

# Fine-tune from this layer onwards
base_model.trainable = True
for layer in base_model.layers[:-6]:
    layer.trainable = False

model.compile(optimizer=tf.keras.optimizers.RMSprop(lr=base_learning_rate/10),
              loss=tf.keras.losses.BinaryCrossentropy(from_logits=True),
              metrics=['accuracy'])
model.fit(train_dataset, epochs=2, initial_epoch=history.epoch[-1] + 1)
