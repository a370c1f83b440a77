# tensorflow: 2.22
import tensorflow as tf

with tf.Graph().as_default() as graph:
    loss = tf.square(2.0)
    tf.identity(loss, name="logged_loss")
assert graph.get_tensor_by_name("logged_loss:0") is not None
