# tensorflow: 2.22
import numpy as np
import tensorflow as tf

if np.random.rand() > 2:
    print(tf.ones(2))
tf.config.threading.set_intra_op_parallelism_threads(1)
print(tf.ones(2))
tf.config.threading.set_intra_op_parallelism_threads(1)
