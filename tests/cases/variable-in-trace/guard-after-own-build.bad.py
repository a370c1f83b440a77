# tensorflow: 2.22
import tensorflow as tf

class Shift(tf.keras.Model):
    def __init__(self):
        super().__init__()
        self.head = None

    def build(self, input_shape):
        self.offset = self.add_weight(shape=())

    def call(self, x):
        if self.head is None:
            self.head = tf.keras.layers.Dense(1)  # expect: variable-in-trace
        return self.head(x + self.offset)


model = Shift()
model.compile("sgd", "mse")
model.fit(tf.ones((4, 2)), tf.ones((4, 1)), verbose=0)
