# Sentiment analysis with an LSTM
import numpy as np
from keras.preprocessing.text import Tokenizer
from keras.preprocessing.sequence import pad_sequences
from keras.models import Sequential
from keras.layers import Embedding, SpatialDropout1D, Bidirectional, LSTM, Dense
from keras.optimizers import Adam

reviews = ['Well done, a lovely film', 'Great acting and a great story', 'I loved every minute',
           'Excellent work', 'Weak and far too long', 'A poor effort', 'I fell asleep',
           'Could have been much better']
labels = np.array([1, 1, 1, 1, 0, 0, 0, 0])

vocab_size = 100
max_length = 8

# turn the words into padded sequences of integers
tokenizer = Tokenizer(num_words=vocab_size, oov_token='<OOV>')
tokenizer.fit_on_texts(reviews)
padded = pad_sequences(tokenizer.texts_to_sequences(reviews), maxlen=max_length, padding='post')

# define the model
model = Sequential()
model.add(Embedding(vocab_size, 8, input_length=max_length))
model.add(SpatialDropout1D(0.2))
model.add(Bidirectional(LSTM(8)))
model.add(Dense(1, activation='sigmoid'))
model.compile(loss='binary_crossentropy', optimizer=Adam(lr=1e-3), metrics=['accuracy'])
model.summary()

# fit the model
model.fit(padded, labels, epochs=1, batch_size=8, verbose=2)

# try it on a new review
sample = pad_sequences(tokenizer.texts_to_sequences(['a great film']), maxlen=max_length, padding='post')
print('positive' if model.predict(sample)[0][0] > 0.5 else 'negative')
