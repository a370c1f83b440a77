# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras


class Translator(keras.Model):
    def call(self, photo):
        return photo

    def train_step(self, data):
        photo, painting = data
        return {"gap": tf.reduce_mean(painting) - tf.reduce_mean(photo)}


photos = tf.data.Dataset.from_tensor_slices(tf.zeros((8, 2))).shuffle(8)
paintings = tf.data.Dataset.from_tensor_slices(tf.ones((8, 2))).shuffle(8)
model = Translator()
model.compile()
model.fit(tf.data.Dataset.zip((photos, paintings)).batch(2), verbose=0)
