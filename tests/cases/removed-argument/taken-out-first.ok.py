# tensorflow: 2.22
from tensorflow import keras
from tensorflow.keras import layers

def make_optimizer(**options):
    rate = options.pop("lr")
    return keras.optimizers.Adam(rate, **options)


print(make_optimizer(lr=0.5), keras.optimizers.Adam(decay=0.0))
model = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
model.compile("sgd", "mse", [1.0])
