"""Models whose layers would run more often than can be followed still give their findings."""

from tests.support.analysis import analyse


def test_deeply_shared_layers():
    text = "model = keras.layers.Dense(1, activation='softmax')\n"
    text += "model = keras.Sequential([model, model, model, model, model, model])\n" * 30
    assert analyse(text + "model(tf.ones((1, 1)))\n").findings == [(1, "softmax-on-one-unit")]
