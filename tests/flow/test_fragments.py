"""People paste pieces of programs, with no imports and no callers."""

import pytest

from tests.support.analysis import analyse

LEAK = """\
class Net({base}):
    def call(self, x):
        self.loss = tf.reduce_mean(x)
"""


@pytest.mark.parametrize("base", ["keras.Model", "tf.keras.Model", "Model"])
def test_a_model_is_recognised_without_imports(base):
    assert analyse(LEAK.format(base=base)).findings == [(3, "graph-tensor-leak")]


@pytest.mark.parametrize("header", ["import tensorflow as tf", "from django.db.models import *"])
def test_a_bare_model_is_unknown_in_a_file_with_imports(header):
    assert analyse(f"{header}\n{LEAK.format(base='Model')}").findings == []


def test_the_old_tape_fails_on_any_target():
    text = (
        "def grad(model, x):\n"
        "    with tfe.GradientTape() as tape:\n"
        "        loss = model(x)\n"
        "        return tape.gradient(loss, model.variables)\n"
    )
    (diagnostic,) = analyse(text).diagnostics
    assert (diagnostic.rule, diagnostic.severity) == ("gradient-inside-tape", "error")


def test_tf_from_a_module_out_of_sight_is_traced_but_its_names_are_not_judged():
    text = (
        "from somewhere.backend import tf\n"
        "@tf.function\n"
        "def step(x):\n"
        "    return tf.reduce_sum(tf.log(x), keep_dims=True).numpy()\n"
    )
    assert analyse(text).findings == [(4, "numpy-in-trace")]


def test_the_robotics_package_called_tf_is_not_tensorflow():
    assert analyse("import tf\nrow = tf.zeros(3)\nrow[0] = tf.log(1)\n").findings == []
