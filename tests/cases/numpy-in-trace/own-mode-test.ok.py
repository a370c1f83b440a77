# tensorflow: 2.22
import tensorflow as tf

class Base(tf.keras.layers.Layer):
    def is_building_graph(self):
        if not tf.executing_eagerly():
            return True
        return False


class Doubler(Base):
    def call(self, x):
        if self.is_building_graph():
            return x * 2.0
        return x.numpy() * 2.0
