# tensorflow: 2.22
import tensorflow as tf

depth = 0


class Nested:
    def __enter__(self):
        global depth
        depth += 1

    def __exit__(self, *error):
        global depth
        depth -= 1


@tf.function
def double(x):
    with Nested():
        return x * 2.0


for _ in range(2):
    double(tf.ones(2))
assert depth == 0
