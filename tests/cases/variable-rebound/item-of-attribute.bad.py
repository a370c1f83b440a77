# tensorflow: 2.22
import tensorflow as tf

class Network:
    def __init__(self):
        self.kernels = [tf.Variable(1.0), tf.Variable(2.0)]

    def descend(self, gradients):
        for index in range(2):
            self.kernels[index] = self.kernels[index] - gradients[index]  # expect: variable-rebound


network = Network()
first = network.kernels[0]
network.descend([0.5, 0.5])
assert first == 0.5
