# Adding a custom attention layer to a recurrent network
import numpy as np
import keras.backend as K
from keras import Model
from keras.layers import Dense, Input, Layer, SimpleRNN
from keras.models import load_model


class Attention(Layer):
    def __init__(self, **kwargs):
        super(Attention, self).__init__(**kwargs)

    def build(self, input_shape):
        self.W = self.add_weight('attention_weight', shape=(input_shape[-1], 1),
                                 initializer='random_normal', trainable=True)
        self.b = self.add_weight('attention_bias', shape=(input_shape[1], 1),
                                 initializer='zeros', trainable=True)
        super(Attention, self).build(input_shape)

    def call(self, x):
        # alignment scores, turned into weights over the time steps
        e = K.squeeze(K.tanh(K.dot(x, self.W) + self.b), axis=-1)
        alpha = K.expand_dims(K.softmax(e), axis=-1)
        return K.sum(x * alpha, axis=1)

    def compute_output_shape(self, input_shape):
        return (input_shape[0], input_shape[-1])


time_steps = 10
series = np.sin(np.arange(42) / 3.0)
trainX = np.array([series[i:i + time_steps] for i in range(32)])[..., np.newaxis]
trainY = series[time_steps:]

x = Input(shape=(time_steps, 1))
states = SimpleRNN(4, return_sequences=True, activation='tanh')(x)
outputs = Dense(1)(Attention()(states))
model = Model(x, outputs)
model.compile(loss='mse', optimizer='adam')
model.fit(trainX, trainY, epochs=1, batch_size=16, verbose=2)

model.save('attention_model')
restored = load_model('attention_model', custom_objects={'Attention': Attention})
print('Train set MSE =', restored.evaluate(trainX, trainY, verbose=0))
