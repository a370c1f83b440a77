"""Each rule's page is complete, current and true."""

import re

import pytest

from eagereye.explain import rule_page, rule_summary
from eagereye.rules import all_rules
from scripts import generate_rule_pages
from tests.support.analysis import NEWEST, analyse, describe

every_rule = pytest.mark.parametrize("name", sorted(all_rules()))


def analyse_example(name, heading):
    section = rule_page(all_rules()[name]).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    [code] = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    release = re.match(r"# tensorflow: ([\d.]+)", code)
    analysis = analyse(code, release[1] if release else NEWEST)
    assert analysis.report.syntax_errors == []
    return analysis


def test_the_manual_is_current():
    saved = {path.name: path.read_text("utf-8") for path in generate_rule_pages.FOLDER.iterdir()}
    assert saved == generate_rule_pages.pages(), "run: python -m scripts.generate_rule_pages"


@every_rule
def test_the_page_has_every_part(name):
    rule = all_rules()[name]
    assert re.findall(r"^## (Wrong|Right|Fix)$", rule_page(rule), re.MULTILINE) == [
        "Wrong",
        "Right",
        "Fix",
    ]
    assert rule_summary(rule).endswith(".")


@every_rule
def test_the_wrong_example_is_reported(name):
    assert name in [rule for _, rule in analyse_example(name, "Wrong").findings]


@every_rule
def test_the_right_example_is_not(name):
    assert describe(analyse_example(name, "Right").diagnostics) == []


def test_explain_prints_a_page_or_a_list(workspace):
    assert workspace.run("explain", "removed-api").stdout == rule_page(all_rules()["removed-api"])
    listed = re.findall(r"^  (\S+)", workspace.run("explain").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(all_rules())
    tracing = workspace.run("explain", "tracing").stdout
    assert "variable-rebound" in tracing
    assert "removed-api" not in tracing


def test_a_misspelt_rule_gets_the_nearest_match(workspace):
    run = workspace.run("explain", "variable_rebound")
    assert run.code == 2
    assert "did you mean `variable-rebound`?" in run.stderr
