# tensorflow: 2.22
import tf_keras
from tensorflow import keras

features = tf_keras.Input((3,))
model = keras.Model(features, tf_keras.layers.Dense(1)(features))  # expect: mixed-keras
