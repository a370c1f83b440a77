# tensorflow: 2.22
import tensorflow as tf
from tensorflow import keras

def configure():
    tf.config.threading.set_inter_op_parallelism_threads(2)  # expect: late-device-config


def main():
    optimizer = keras.optimizers.Adam()
    configure()
    print(optimizer)


main()
