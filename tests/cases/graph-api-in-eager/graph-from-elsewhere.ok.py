# tensorflow: 2.22
import tensorflow as tf

graphs = dict.fromkeys(["main"], tf.Graph())
with graphs.popitem()[1].as_default():
    print(tf.compat.v1.placeholder(tf.float32, []))
print(tf.compat.v1.train.Saver([tf.Variable(1.0)]))
