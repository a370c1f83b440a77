# tensorflow: 2.15
import numpy as np
import tensorflow.keras.backend as K
from tensorflow.keras import Model
from tensorflow.keras.layers import *

IMG_SIZE = 16


def conv_block(x, n):
    x = Conv2D(n, 3, padding='same', kernel_initializer='he_normal')(x)
    return Activation('relu')(x)


def unet(n=4):
    inputs = Input((IMG_SIZE, IMG_SIZE, 1))
    c1 = conv_block(inputs, n)
    c2 = conv_block(MaxPooling2D()(c1), n * 2)
    u1 = concatenate([UpSampling2D()(c2), c1])
    outputs = Conv2D(1, 1, activation='sigmoid')(conv_block(u1, n))
    return Model(inputs, outputs)


def binarize(mask, threshold=0.5):
    return K.cast(K.greater(mask, threshold), 'float32')


def dice(a, b, smooth):
    a, b = K.flatten(a), K.flatten(b)
    return (2. * K.sum(a * b) + smooth) / (K.sum(a) + K.sum(b) + smooth)


def dice_coef(y_true, y_pred, smooth=1.):
    return dice(y_true, binarize(y_pred), smooth)


def make_dice_loss(smooth=1.):
    def dice_loss(y_true, y_pred):
        return 1 - dice(y_true, y_pred, smooth)
    return dice_loss


scans = np.random.rand(16, IMG_SIZE, IMG_SIZE, 1).astype('float32')
masks = (scans > 0.7).astype('float32')

model = unet()
model.compile(optimizer='adam', loss=make_dice_loss(smooth=1e-3), metrics=[dice_coef])
results = model.fit(scans, masks, batch_size=8, epochs=1)
print(results.history)
