"""What holds of every fix that a failing case is offered."""

import io
import tokenize
from collections import Counter

import pytest

from eagereye.fixes.apply import apply_edits
from tests.support.analysis import analyse, analyse_case, fixed, fixed_case
from tests.support.cases import all_cases, bad_cases_of

pytestmark = pytest.mark.slow

BAD_CASES = [case for case in all_cases() if case.is_bad]
FOUNDING_PITFALLS = [
    ["gradient-inside-tape"],
    ["graph-tensor-leak"],
    ["variable-in-trace", "optimizer-in-trace"],
    ["variable-rebound"],
    ["private-import", "mixed-keras", "none-in-tensors"],
]


def each_fix_applied(analysis):
    for diagnostic, fixes in zip(analysis.diagnostics, analysis.fixes, strict=True):
        for fix in fixes:
            yield diagnostic, fix, apply_edits(analysis.document, fix.edits).text_of(None)


def tokens(text):
    return list(tokenize.generate_tokens(io.StringIO(text).readline))


def comments(text):
    return Counter(token.string for token in tokens(text) if token.type == tokenize.COMMENT)


def with_a_comment_on_each_line(text):
    lines = text.split("\n")
    for token in tokens(text):
        if token.type in (tokenize.NEWLINE, tokenize.NL) and token.line.strip():
            lines[token.start[0] - 1] += f"  # remark {token.start[0]}."
    return "\n".join(lines)


@pytest.mark.parametrize("case", BAD_CASES, ids=str)
def test_fixes_compile_remove_their_finding_and_settle(case):
    before = Counter(each.rule for each in analyse_case(case).diagnostics)
    for diagnostic, fix, text in each_fix_applied(analyse_case(case)):
        compile(text, fix.title, "exec")
        after = Counter(each.rule for each in analyse(text, case.release).diagnostics)
        assert after[diagnostic.rule] < before[diagnostic.rule], f"{fix.title}:\n{text}"
    assert fixed(fixed_case(case), case.release) == fixed_case(case)


@pytest.mark.parametrize("case", BAD_CASES, ids=str)
def test_fixes_keep_comments(case):
    commented = with_a_comment_on_each_line(case.text)
    analysis = analyse(commented, case.release)
    assert analysis.findings == analyse_case(case).findings
    for _, fix, text in each_fix_applied(analysis):
        compile(text, fix.title, "exec")
        lost = [comment for comment in comments(commented) if comment not in text]
        assert not lost, f"{fix.title}:\n{text}"


def test_the_founding_pitfalls_have_fixes():
    counts = [
        sum(fixed_case(case) != case.text for case in cases if case.release == "2.22")
        for rules in FOUNDING_PITFALLS
        for cases in [[case for rule in rules for case in bad_cases_of(rule)]]
    ]
    assert all(counts)
    assert sum(counts) >= 20
