# tensorflow: 2.22
import operator

import tensorflow as tf


class Sampler:
    def ones(self):
        return tf.ones([self.batch_size])

    @tf.function
    def sample(self, x):
        self.batch_size = tf.shape(x)[0]
        return operator.methodcaller("ones")(self)


sampler = Sampler()
assert sampler.sample(tf.zeros(3)).shape == (3,)
