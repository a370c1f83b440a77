# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

class Warm(keras.optimizers.SGD):
    def set_rate(self):
        self.weights = [1.0]

    def first(self):
        return self.weights[0]


optimizer = Warm()
optimizer.set_rate()
recurrent = layers.LSTM(1, stateful=True)
recurrent(tf.ones((1, 2, 2)))
recurrent.reset_states()
print(optimizer.first(), tf.ones(2).get_shape().as_list())
