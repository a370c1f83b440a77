# tensorflow: 2.22
import tensorflow as tf

PAD, BOS, EOS = 0, 1, 2


class TinyLM(tf.keras.Model):
    def __init__(self, vocab_size, dim=16):
        super().__init__()
        self.embedding = tf.keras.layers.Embedding(vocab_size, dim)
        self.mix = tf.keras.layers.Conv1D(dim, 3, padding='causal', activation='relu')
        self.logits = tf.keras.layers.Dense(vocab_size)

    def call(self, ids):
        return self.logits(self.mix(self.embedding(ids)))


class Generator(tf.Module):
    """Wraps a language model so that decoding can be exported with it."""

    def __init__(self, lm, max_length=8):
        self.lm = lm
        self.max_length = max_length

    def next_token(self, ids):
        last = self.lm(ids)[:, -1, :]
        return tf.argmax(last, axis=-1, output_type=tf.int32)[:, tf.newaxis]

    @tf.function
    def __call__(self, prompt):
        output = tf.concat([[[BOS]], prompt], axis=1)
        for _ in tf.range(self.max_length):
            token = self.next_token(output)
            output = tf.concat([output, token], axis=1)  # expect: loop-variable-changes
            if token[0, 0] == EOS:
                break
        return output


alphabet = ['<pad>', '<s>', '</s>'] + list('abcdefgh ')
index = {ch: i for i, ch in enumerate(alphabet)}

lm = TinyLM(len(alphabet))
lm(tf.zeros((1, 4), tf.int32))
generate = Generator(lm)

ids = generate(tf.constant([[index[ch] for ch in 'bad']]))
print(''.join(alphabet[i] for i in ids[0].numpy()))
