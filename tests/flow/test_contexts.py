"""Which code is traced and converted: the interpreter and real TensorFlow give the same answers."""

import pytest

from tests.flow.probes import IMPORTS, probes
from tests.flow.ways import PRELUDE, WAYS_IN, WAYS_OUT, C, E, T
from tests.support.analysis import analyse
from tests.support.real_tensorflow import RELEASES, run_program

ROWS = [
    pytest.param(PRELUDE + code, release, mode, id=f"{name}, {release}")
    for name, (code, *modes) in (WAYS_IN | WAYS_OUT).items()
    for release, mode in zip(("2.0", "2.15", "2.22"), modes, strict=True)
    if mode
]

# AutoGraph runs what it has converted from a generated file.
REAL_PROBE = """
import traceback

modes = set()

@tf.autograph.experimental.do_not_convert
def probe():
    files = [frame.filename for frame in traceback.extract_stack()[:-1]]
    caller = [name for name in files if name == __file__ or "autograph_generated" in name][-1]
    is_plain = caller == __file__
    modes.add("eager" if tf.executing_eagerly() else "traced" if is_plain else "converted")
"""


def mode_of(context):
    if context.is_traced:
        return C if context.is_converted else T
    return E


@pytest.mark.parametrize(("code", "release", "mode"), ROWS)
def test_the_interpreter_sees(code, release, mode):
    """Code that also runs in a lesser mode, as when Keras builds a model, counts as the greater."""
    seen = {mode_of(call.context) for call in probes(code, release)}
    assert next((each for each in (C, T, E) if each in seen), None) == mode


@pytest.mark.tensorflow
@pytest.mark.parametrize(
    ("code", "release", "mode"), [row for row in ROWS if row.values[1] in RELEASES]
)
def test_tensorflow_agrees(code, release, mode):
    check = f"assert next(m for m in {(C, T, E)} if m in modes) == {mode!r}, modes"
    outcome = run_program(release, "\n".join([IMPORTS, REAL_PROBE, code, check]))
    assert outcome.passed, outcome.traceback


def test_code_is_known_to_be_eager_only_when_its_caller_is_in_sight():
    called, alone = probes("def helper():\n    probe()\nhelper()", everywhere=True)
    assert called.context.is_eager
    assert not (alone.context.is_eager or alone.context.is_traced)


def traced_functions(text):
    found = analyse(IMPORTS + text).report.find_traced_functions()
    return {each.name: each for each in found}


def test_a_keras_method_with_no_use_in_sight_is_presumed_traced():
    layer = "class Own(keras.layers.Layer):\n    def call(self, x):\n        return x\n"
    assert traced_functions(layer)["call"].is_presumed
    assert not traced_functions(layer + "keras.Sequential([Own()]).predict(np.ones(2))")[
        "call"
    ].is_presumed
    assert traced_functions(layer + "Own()(tf.ones(2))") == {}


def test_a_trace_under_an_unknown_condition_is_presumed():
    text = "def step(x):\n    return x\nif {}:\n    step = tf.function(step)\nstep(tf.ones(2))\n"
    assert traced_functions(text.format("flags.fast"))["step"].is_presumed
    assert not traced_functions(text.format("True"))["step"].is_presumed
    assert traced_functions(text.format("False")) == {}


def test_unknown_code_is_not_traced():
    text = (
        "from elsewhere import Base, fast\n"
        "class Own(Base):\n"
        "    @fast\n"
        "    def call(self, x):\n"
        "        return x\n"
    )
    assert traced_functions(text) == {}


def test_the_chain_leads_from_the_way_in_to_the_function():
    text = (
        "def inner(x):\n    return x\n"
        "def outer(x):\n    return inner(x)\n"
        "tf.data.Dataset.range(3).map(outer)\n"
    )
    inner = traced_functions(text)["inner"]
    lines = [each.location.span.line + 1 - IMPORTS.count("\n") for each in inner.chain]
    assert (inner.traced_by, inner.has_own_decorator, lines) == ("Dataset.map", False, [5, 4])


@pytest.mark.parametrize(
    ("pipeline", "is_traced"),
    [
        ("data.map(load).shuffle(8).batch(32).prefetch(1)", True),
        ("data.batch(32).cache().map(load)", True),
        ("(data.map(load).shuffle(8) if data.size else data.map(load)).batch(2)", True),
        ("data.map(plain).batch(32)", False),
        ("data['path'].map(load)", False),
        ("data.map(load).shuffle(seed=1)", False),
        ("data.map(load).to_frame().batch(2)", False),
    ],
)
def test_a_map_on_an_unknown_value_is_presumed_traced_in_what_looks_like_a_pipeline(
    pipeline, is_traced
):
    functions = "def load(x):\n    return tf.abs(x)\ndef plain(x):\n    return x\n"
    found = traced_functions(f"{functions}def make(data):\n    return {pipeline}\n")
    assert [(name, each.is_presumed) for name, each in found.items()] == [
        ("load", True)
    ] * is_traced
