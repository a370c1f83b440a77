# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras

for index in range(30):
    tf.io.write_file(f"image{index}.txt", str(index))
    tf.io.write_file(f"mask{index}.txt", str(index))


def load(path):
    return tf.reshape(tf.strings.to_number(tf.io.read_file(path)), [1])


images = tf.data.Dataset.list_files("image*.txt").map(load)  # expect: shuffle-before-zip
masks = tf.data.Dataset.list_files("mask*.txt").map(load)  # expect: shuffle-before-zip
model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, kernel_initializer="ones")])
model.compile("sgd", "mse")
assert model.evaluate(tf.data.Dataset.zip((images, masks)).batch(5), verbose=0) == 0
