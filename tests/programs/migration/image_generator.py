# Cats against dogs with very little data
import numpy as np
from keras.preprocessing.image import ImageDataGenerator
from keras.models import Sequential
from keras.layers import Activation, Conv2D, Dense, Dropout, Flatten, MaxPooling2D
from keras import optimizers

img_width, img_height = 20, 20
batch_size = 8

x_train = np.random.randint(0, 256, (16, img_width, img_height, 3))
y_train = np.random.randint(0, 2, 16)
x_val, y_val = x_train[:8], y_train[:8]

model = Sequential()
model.add(Conv2D(8, (3, 3), input_shape=(img_width, img_height, 3)))
model.add(Activation('relu'))
model.add(MaxPooling2D(pool_size=(2, 2)))
model.add(Flatten())
model.add(Dropout(0.5))
model.add(Dense(1))
model.add(Activation('sigmoid'))

model.compile(loss='binary_crossentropy',
              optimizer=optimizers.RMSprop(lr=1e-4),
              metrics=['acc'])

# augment the training images; only rescale the others
train_datagen = ImageDataGenerator(rescale=1. / 255, horizontal_flip=True)
test_datagen = ImageDataGenerator(rescale=1. / 255)

train_generator = train_datagen.flow(x_train, y_train, batch_size=batch_size)
validation_generator = test_datagen.flow(x_val, y_val, batch_size=batch_size, shuffle=False)

history = model.fit_generator(
    train_generator,
    steps_per_epoch=len(x_train) // batch_size,
    epochs=1,
    validation_data=validation_generator,
    validation_steps=len(x_val) // batch_size,
    workers=1,
    use_multiprocessing=False)

loss, acc = model.evaluate_generator(validation_generator, steps=1)
probabilities = model.predict_generator(validation_generator, steps=1)
print('validation accuracy:', acc, history.history['val_acc'], probabilities.shape)
