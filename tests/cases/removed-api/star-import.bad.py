# tensorflow: 2.22
from keras.layers.core import *  # expect: removed-api

print(Dense(1))
