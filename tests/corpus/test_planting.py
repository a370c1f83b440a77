"""Each kind of planted fault is a real one, and is planted only where that is evident."""

import ast
from pathlib import Path

import pytest

from scripts.planting.choice import faults_in
from scripts.planting.sites import Module
from tests.support.real_tensorflow import RELEASES, run_program

# Its assertions notice each silent fault too.
WORKING_PROGRAM = """\
import contextlib
import io

import tensorflow as tf


class Network(tf.keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = tf.keras.layers.Dense(
            2, kernel_initializer="ones"
        )

    def call(self, x):
        return self.dense(x)


class Trainer:
    def __init__(self):
        self.network = Network()
        self.network(tf.ones((1, 2)))
        self.steps = tf.Variable(0)

    @tf.function
    def step(self, x):
        x = tf.reshape(x, (1, 2))
        with tf.GradientTape(watch_accessed_variables=False) as tape:
            tape.watch(x)
            loss = 2 * self.network(x)
        gradient = tape.gradient(loss, x)
        self.steps.assign_add(1)
        history = tf.TensorArray(tf.float32, size=1, element_shape=(1, 2))
        history = history.write(0, gradient + x)
        return history.stack()


with contextlib.redirect_stdout(io.StringIO()) as printed:
    for _ in range(12):
        trainer = Trainer()
        for _ in range(2):
            assert trainer.step(tf.ones(2)).numpy().tolist() == [[[5.0, 5.0]]]
        assert trainer.steps.numpy() == 2
assert "Tensor(" not in printed.getvalue()
"""


def faults_of(text):
    return faults_in(Module(Path("program.py"), text, ast.parse(text)))


@pytest.mark.tensorflow
@pytest.mark.parametrize("release", RELEASES)
def test_each_kind_breaks_a_working_program(release):
    outcome = run_program(release, WORKING_PROGRAM)
    assert outcome.passed, outcome.traceback
    faults = faults_of(WORKING_PROGRAM)
    assert len({fault.kind for fault in faults}) == 19
    for fault in faults:
        traceback = run_program(release, fault.text).traceback
        assert traceback, fault.kind
        assert "NameError" not in traceback
        assert "SyntaxError" not in traceback


def test_the_function_stays_within_its_stated_lines():
    for fault in faults_of(WORKING_PROGRAM):
        functions = [each for each in ast.walk(ast.parse(fault.text)) if hasattr(each, "args")]
        (function,) = [f for f in functions if getattr(f, "name", "") == fault.function.name]
        assert range(function.lineno, function.end_lineno + 1) == fault.lines, fault.kind


@pytest.mark.parametrize(
    "text",
    [
        "def eager(x):\n    y = tf.square(x)\n",
        "class Plain:\n    def call(self, x):\n        y = tf.square(x)\n",
        "@tf.function\ndef f(x):\n    with tf.init_scope():\n        y = tf.square(2)\n",
        "@tf.function\ndef f(x):\n    if made:\n        return\n    y = tf.square(x)\n",
        "@tf.function\ndef f(x):\n    parts = tf.unstack(x)\n",
    ],
)
def test_nothing_is_planted_where_it_might_be_harmless(text):
    assert faults_of(text) == []
