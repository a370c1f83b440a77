"""Programs whose faithful interpretation would never end."""

import pytest

from tests.support.analysis import analyse

FAULT = "row = tf.zeros(3)\nrow[0] = 1.0\n"
DOUBLING_CALLS = "def f0(x): return tf.abs(x)\n" + "".join(
    f"def f{n}(x): return f{n - 1}(x) + f{n - 1}(x)\n" for n in range(1, 61)
)
NESTED_LOOPS = "".join(f"{' ' * n}for a{n} in (1, 2, 3, 4, 5, 6, 7, 8):\n" for n in range(18))
PROGRAMS = {
    "calls that double 60 times": f"{DOUBLING_CALLS}tf.function(f60)(tf.ones(2))\n",
    "models that hold themselves many times": "m = tf.keras.layers.Activation('relu')\n"
    + "m = tf.keras.Sequential([m, m, m, m, m, m])\n" * 30
    + "m(tf.ones(2))\n",
    "loops over known items, 18 deep": f"{NESTED_LOOPS}{' ' * 18}tf.print(a0)\n",
    "lists that double 60 times": "a = [1]\n" + "a = [a, a]\n" * 60 + "tf.constant(a)\n",
    "a list that holds itself": "a = []\na.append(a)\ntf.function(lambda z: z)(a)\n",
    "200 optional wrappers": "def f(x): return x\n"
    + "f = tf.function(f) if fast else f\n" * 200
    + "f(1)\n",
}


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_it_ends_and_still_sees_what_follows(program):
    text = f"import tensorflow as tf\n{program}{FAULT}"
    assert analyse(text).findings == [(text.count("\n"), "tensor-item-assignment")]
