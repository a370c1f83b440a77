# tensorflow: 2.22
import numpy as np
from keras import Input, Model, layers, metrics, ops


class MatthewsCorrelation(metrics.Metric):
    """Matthews correlation coefficient, accumulated over an epoch."""

    def __init__(self, threshold=0.5, name="mcc", **kwargs):
        super().__init__(name=name, **kwargs)
        self.threshold = threshold
        self.tp = self._counter("tp")
        self.fp = self._counter("fp")
        self.fn = self._counter("fn")
        self.seen = self._counter("seen")

    def _counter(self, name):
        return self.add_weight(name=name, shape=(), initializer="zeros")

    def update_state(self, y_true, y_pred, sample_weight=None):
        truth = ops.cast(ops.reshape(y_true, (-1,)), "float32")
        guess = ops.cast(ops.reshape(y_pred, (-1,)) > self.threshold, "float32")
        self.tp.assign_add(ops.sum(truth * guess))
        self.fp.assign_add(ops.sum((1 - truth) * guess))
        self.fn.assign_add(ops.sum(truth * (1 - guess)))
        self.seen.assign_add(ops.sum(ops.ones_like(truth)))

    def result(self):
        tp, fp, fn = self.tp, self.fp, self.fn
        tn = self.seen - tp - fp - fn
        spread = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        return (tp * tn - fp * fn) / (ops.sqrt(spread) + 1e-7)

    def get_config(self):
        return {**super().get_config(), "threshold": self.threshold}


def churn_model(n_features):
    inputs = Input((n_features,))
    hidden = layers.Dense(8, activation="relu")(inputs)
    model = Model(inputs, layers.Dense(1, activation="sigmoid")(hidden))
    model.compile("adam", "binary_crossentropy", metrics=["accuracy", MatthewsCorrelation()])
    return model


rng = np.random.default_rng(0)
X = rng.normal(size=(120, 6)).astype("float32")
y = (X[:, 0] + X[:, 1] > 0).astype("float32")
history = churn_model(6).fit(X, y, validation_split=0.25, epochs=2, batch_size=16, verbose=0)
print(history.history["val_mcc"])
