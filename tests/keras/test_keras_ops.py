"""Every `keras.ops` function that a safe fix offers computes what the original did."""

import pytest

from eagereye.rules.keras._keras_ops import FOR_BACKEND, FOR_TENSORFLOW
from tests.support.real_tensorflow import run_program

COMPARE = """
import numpy as np
import tensorflow as tf
import keras

data = np.random.default_rng(0).normal(size=(2, 3, 3, 1)).astype("float32")
SETTINGS = {
    "axis": 3, "keepdims": True, "dtype": "float16", "axes": [0, 2, 1, 3],
    "x_min": -0.5, "x_max": 0.5,
}

def value(op, parameter, x):
    if op in ("concatenate", "stack") and parameter != "axis":
        return [x, x * 2]
    if op == "matmul":
        return x[..., 0]
    return x * 2 if parameter == "x2" else SETTINGS.get(parameter, x)

for old_name, (name, renames, _) in TABLE.items():
    old = next(getattr(each, old_name) for each in MODULES if hasattr(each, old_name))
    expected = old(**{each: value(name, new, tf.constant(data)) for each, new in renames.items()})
    inputs = keras.Input(data.shape[1:])
    keywords = {new: value(name, new, inputs) for new in renames.values()}
    new = getattr(keras.ops, name)
    for output in (new(**keywords), new(*keywords.values())):
        actual = keras.Model(inputs, output)(data)
        np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-6, err_msg=old_name)
"""


@pytest.mark.tensorflow
@pytest.mark.parametrize(
    ("table", "modules"),
    [(FOR_TENSORFLOW, "tf.math, tf.nn, tf"), (FOR_BACKEND, "tf.keras.backend,")],
    ids=["tensorflow", "backend"],
)
def test_an_equivalent_gives_the_same_result(table, modules):
    rows = {name: tuple(equivalent) for name, equivalent in table.items()}
    program = COMPARE.replace("TABLE", repr(rows)).replace("MODULES", f"({modules})")
    outcome = run_program("2.22", program)
    assert outcome.passed, outcome.traceback
