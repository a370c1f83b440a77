# tensorflow: 2.15
from tensorflow import keras
from tensorflow.keras import layers


class Scale(layers.Layer):
    def __init__(self, factor, power, **kwargs):
        super(Scale, self).__init__(**kwargs)
        self.factor = factor
        self._power = power

    def call(self, inputs):
        return self.factor * inputs**self._power

    def get_config(self):  # expect: missing-get-config
        config = {"factor": self.factor}
        base_config = super(Scale, self).get_config()
        return dict(list(base_config.items()) + list(config.items()))


features = keras.Input((1,))
keras.Model(features, Scale(2.0, 3)(features)).save("model.h5")
keras.models.load_model("model.h5", {"Scale": Scale})
