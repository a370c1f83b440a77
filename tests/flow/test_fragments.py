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


@pytest.mark.parametrize("source", ["K.gradients", "tf.gradients", "tape.gradient"])
@pytest.mark.parametrize(("release", "lines"), [("2.0", [3]), ("2.15", [])])
def test_none_among_gradients_of_unknown_sources_fails_only_in_2_0(source, release, lines):
    text = (
        "def get_gradients(tape, loss, params):\n"
        f"    grads = {source}(loss, params)\n"
        "    if None in grads:\n"
        "        raise ValueError\n"
    )
    assert analyse(text, release).findings == [(line, "none-in-tensors") for line in lines]


def test_a_metric_is_presumed_traced_whatever_the_model():
    text = "def hits(a, b):\n    return a.numpy()\nmodel.compile('adam', 'mse', metrics=[hits])\n"
    assert analyse(text).findings == [(2, "numpy-in-trace")]


@pytest.mark.parametrize(("options", "lines"), [(", training=True", [3]), ("", [])])
def test_an_unknown_callee_that_takes_training_gives_tensors(options, lines):
    text = f"@tf.function\ndef step(x):\n    return np.argmax(model(x{options}))\n"
    assert analyse(text).findings == [(line, "numpy-in-trace") for line in lines]


@pytest.mark.parametrize(("setting", "lines"), [("True", []), ("debug", []), ("False", [4])])
def test_an_uncalled_function_is_not_traced_where_functions_run_eagerly(setting, lines):
    text = (
        f"tf.config.run_functions_eagerly({setting})\n"
        "@tf.function\n"
        "def peak(x):\n"
        "    return x.numpy()\n"
    )
    assert analyse(text).findings == [(line, "numpy-in-trace") for line in lines]
