"""Keras 2 tutorials run on Keras 3 once they are fixed, or else a finding says why not."""

from functools import cache

import pytest

from tests.support.analysis import analyse, describe, fixed
from tests.support.programs import TUTORIALS
from tests.support.real_tensorflow import run_program

LEFT_TO_THE_AUTHOR = {"variational_autoencoder": "add_loss"}

each_tutorial = pytest.mark.parametrize("name", TUTORIALS)


@cache
def migrated(name):
    return fixed(TUTORIALS[name], "2.22")


@each_tutorial
def test_it_has_no_error_in_its_own_release(name):
    diagnostics = analyse(TUTORIALS[name], "2.15").diagnostics
    assert not describe([each for each in diagnostics if each.severity == "error"])


@each_tutorial
def test_only_what_needs_the_author_is_left(name):
    left = analyse(migrated(name), "2.22").diagnostics
    if cause := LEFT_TO_THE_AUTHOR.get(name):
        assert [cause in each.message for each in left] == [True], describe(left)
    else:
        assert not describe(left)


@pytest.mark.tensorflow
@each_tutorial
def test_it_runs_on_keras_2_and_needs_migrating_for_keras_3(name):
    before = run_program("2.15", TUTORIALS[name])
    assert before.passed, before.traceback
    assert not run_program("2.22", TUTORIALS[name]).passed

    after = run_program("2.22", migrated(name))
    if cause := LEFT_TO_THE_AUTHOR.get(name):
        assert f"in {cause}\n" in after.traceback
    else:
        assert after.passed, after.traceback
