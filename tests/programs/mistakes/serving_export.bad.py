# tensorflow: 2.22
"""Exports a fraud model together with its preprocessing, and checks the round trip."""

import tempfile

import numpy as np
import tensorflow as tf

FEATURES = ["amount", "hour", "distance"]


class Scorer(tf.Module):
    def __init__(self):
        super().__init__()
        self.kernel = tf.Variable(tf.random.normal([len(FEATURES), 1]))
        self.bias = tf.Variable(0.0)

    def __call__(self, x):
        return tf.sigmoid(x @ self.kernel + self.bias)[:, 0]


class Endpoint(tf.Module):
    def __init__(self, scorer, mean, std, threshold=0.5):
        super().__init__()
        self.scorer = scorer
        self.mean = tf.constant(mean)
        self.std = tf.constant(std)
        self.threshold = threshold

    @tf.function
    def serve(self, rows):
        score = self.scorer((rows - self.mean) / self.std)
        return {"score": score, "is_fraud": score > self.threshold}


def export(scorer, training_rows, directory):
    spec = tf.TensorSpec([None, len(FEATURES)], tf.float32, name="rows")
    mean, std = training_rows.mean(axis=0), training_rows.std(axis=0)
    signatures = {
        "serving_default": Endpoint(scorer, mean, std).serve.get_concrete_function(spec),  # expect: method-on-temporary
    }
    tf.saved_model.save(scorer, directory, signatures=signatures)


def main():
    rows = np.random.lognormal(size=(50, len(FEATURES))).astype(np.float32)
    with tempfile.TemporaryDirectory() as directory:
        export(Scorer(), rows, directory)
        loaded = tf.saved_model.load(directory)
        print(loaded.signatures["serving_default"](rows=tf.constant(rows[:2])))


if __name__ == "__main__":
    main()
