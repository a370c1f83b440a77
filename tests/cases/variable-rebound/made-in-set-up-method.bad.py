# tensorflow: 2.22
import tensorflow as tf

class Total:
    def set_up(self):
        self.value = tf.Variable(0.0)

    @tf.function
    def add(self, x):
        self.value = self.value + x  # expect: variable-rebound
        return self.value


total = globals()["Total"]()
total.set_up()
total.add(tf.constant(1.0))
assert total.add(tf.constant(1.0)) == 2.0
