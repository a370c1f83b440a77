# tensorflow: 2.22
import tensorflow as tf

def prepare(image):
    image /= 255.0  # expect: dtype-mismatch
    return image


print(prepare(tf.zeros((2, 2), tf.uint8)))
