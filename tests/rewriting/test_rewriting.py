"""Rewriting a program in a way that keeps its meaning neither hides a fault nor invents one."""

import random

import pytest

from tests.rewriting.rewrites import REWRITES, change_of_meaning, rewritten_programs
from tests.rewriting.verdicts import analyse_program, gained_findings, keeps_its_findings
from tests.support.analysis import describe
from tests.support.cases import all_cases, cases_of, rule_folders
from tests.support.real_tensorflow import RELEASES

pytestmark = pytest.mark.slow

SHARE_TO_KEEP = 0.98
PROGRAMS_RUN_FOR_EACH_REWRITE = 8


def test_failing_programs_keep_their_findings():
    programs = rewritten_programs(case for case in all_cases() if case.is_bad)
    lost = [str(each) for each in programs if not keeps_its_findings(each, analyse_program(each))]
    assert 1 - len(lost) / len(programs) >= SHARE_TO_KEEP, "\n".join(lost)


@pytest.mark.parametrize("rule", rule_folders())
def test_correct_programs_gain_none(rule):
    assert not {
        str(program): describe(gained)
        for program in rewritten_programs(case for case in cases_of(rule) if not case.is_bad)
        if (gained := gained_findings(program, analyse_program(program)))
    }


@pytest.mark.tensorflow
@pytest.mark.parametrize("rewrite", REWRITES)
def test_the_rewrite_keeps_the_meaning(rewrite):
    cases = [case for case in all_cases() if case.release in RELEASES]
    programs = rewritten_programs(cases, [rewrite])
    for program in random.Random(rewrite).sample(programs, PROGRAMS_RUN_FOR_EACH_REWRITE):
        assert not change_of_meaning(program), program.files
