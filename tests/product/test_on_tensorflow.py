"""The cases' labels, and eagereye's fixes, are true on the real thing."""

import pytest

from tests.support.analysis import analyse_case, fixed_case
from tests.support.cases import all_cases
from tests.support.real_tensorflow import RELEASES, run_program

pytestmark = pytest.mark.tensorflow


def pytest_generate_tests(metafunc):
    releases = metafunc.config.getoption("--tensorflow") or RELEASES
    cases = [case for release in releases for case in all_cases() if case.release == release]
    if "bad_case" in metafunc.fixturenames:
        metafunc.parametrize("bad_case", [case for case in cases if case.is_bad], ids=str)
    else:
        metafunc.parametrize("good_case", [case for case in cases if not case.is_bad], ids=str)


def test_a_correct_program_passes(good_case):
    outcome = run_program(good_case.release, good_case.text)
    assert outcome.passed, outcome.traceback


def test_a_mistake_fails_until_it_is_fixed(bad_case):
    assert not run_program(bad_case.release, bad_case.text).passed

    analysis = analyse_case(bad_case)
    expected = bad_case.expected(analysis.diagnostics)
    if expected and all(map(analysis.fixes_of, expected)):
        outcome = run_program(bad_case.release, fixed_case(bad_case))
        assert outcome.passed, f"{fixed_case(bad_case)}\n{outcome.traceback}"
