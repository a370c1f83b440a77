# tensorflow: 2.15
import keras


def is_keras_3():
    return keras.__version__.startswith("3.")


if is_keras_3():
    from keras.src.backend.tensorflow import convert_to_numpy

    print(convert_to_numpy)
