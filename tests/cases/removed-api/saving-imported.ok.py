# tensorflow: 2.22
import keras
from tensorflow.keras.saving import register_keras_serializable

print(register_keras_serializable, keras.saving.load_model)
