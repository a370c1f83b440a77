# tensorflow: 2.22
from keras.layers.core import Activation, Dense  # expect: removed-api
from keras.utils import np_utils, to_categorical  # expect: removed-api
from keras.wrappers.scikit_learn import KerasClassifier  # expect: removed-api

targets = np_utils.to_categorical([0, 1], 2) + to_categorical([1, 0])
print(Activation("relu")(Dense(1)(targets)))
