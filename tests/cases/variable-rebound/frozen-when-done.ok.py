# tensorflow: 2.22
import tensorflow as tf


class Search:
    def run(self):
        self.best = tf.Variable([0.0, 0.0])
        self.best[1].assign(2.0)
        self.best = tf.convert_to_tensor(self.best)


search = Search()
search.run()
assert search.best[1] == 2.0
