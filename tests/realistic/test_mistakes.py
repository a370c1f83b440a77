"""Programs of some length, each with one natural mistake, and each put right."""

import pytest

from tests.support.analysis import analyse, analyse_case, describe
from tests.support.programs import MISTAKES, ROOT
from tests.support.real_tensorflow import run_program

PITFALLS = {
    "gradient_inside_tape": ["gradient-inside-tape"],
    "loss_stored_in_call": ["graph-tensor-leak"],
    "private_keras_and_none": ["private-import", "mixed-keras", "none-in-tensors"],
    "state_created_in_function": ["variable-in-trace", "optimizer-in-trace"],
    "variable_replaced": ["variable-rebound"],
}


@pytest.mark.parametrize("program", MISTAKES, ids=str)
def test_the_mistake_is_found_and_nothing_else(program):
    diagnostics = analyse_case(program).diagnostics
    assert program.is_caught_by(diagnostics) == program.is_bad, describe(diagnostics)
    assert not describe(program.false_alarms(diagnostics))


@pytest.mark.tensorflow
@pytest.mark.parametrize("program", sorted(MISTAKES, key=lambda each: each.release), ids=str)
def test_only_the_program_with_the_mistake_fails(program):
    outcome = run_program(program.release, program.text)
    assert outcome.passed != program.is_bad, outcome.traceback


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem
)
def test_an_example_shows_its_pitfall(path):
    findings = analyse(path.read_text(encoding="utf-8")).findings
    assert [rule for _, rule in findings] == PITFALLS[path.stem]
