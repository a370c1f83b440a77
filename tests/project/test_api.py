"""The public Python API."""

import subprocess
import sys

import pytest

import eagereye
from tests.support.command_line import CLEAN, REBOUND, RENAMED


def test_a_string_is_checked(workspace):
    [finding] = eagereye.check_source(REBOUND)
    assert (finding.rule, finding.line, finding.column) == ("variable-rebound", 10, 9)
    assert isinstance(finding, eagereye.Finding)
    assert isinstance(finding.fix, eagereye.Fix)
    assert 6 in [related.line for related in finding.related]
    assert eagereye.check_source(CLEAN) == []


def test_a_string_is_not_decoded_again(workspace):
    [finding] = eagereye.check_source("# coding: latin-1\né = tf.log(2.0)\n")
    assert finding.column == 5


def test_arguments_and_the_path_s_settings_apply(workspace):
    workspace.write("quiet/eagereye.toml", 'ignore = ["api"]\n')
    assert eagereye.check_source(RENAMED, tensorflow_version="1.15") == []
    assert eagereye.check_source(RENAMED, ignore=["removed-api"]) == []
    assert eagereye.check_source(RENAMED, "quiet/a.py") == []
    assert len(eagereye.check_source(RENAMED, "quiet/a.py", select=["api"])) == 1
    with pytest.raises(ValueError, match="did you mean `removed-api`"):
        eagereye.check_source(RENAMED, select=["removed_api"])


def test_paths_give_what_the_command_line_gives(workspace):
    workspace.write("src/a.py", RENAMED)
    workspace.write("src/b.py", REBOUND)
    expected = [(workspace.folder / path, line) for path, line in workspace.places()]
    for paths in ("src", [workspace.folder / "src/a.py", "src/b.py"]):
        assert [(each.path, each.line) for each in eagereye.check_paths(paths)] == expected


def test_an_error_names_every_problem_and_keeps_the_findings(workspace):
    workspace.write("a.py", RENAMED)
    workspace.write("b.py", "def broken(:\n")
    with pytest.raises(eagereye.CheckError, match=r"gone\.py: No such file") as caught:
        eagereye.check_paths([".", "gone.py"])
    assert "b.py:1:" in caught.value.problems[1]
    assert [finding.rule for finding in caught.value.findings] == ["removed-api"]


def test_importing_the_package_loads_no_analysis():
    program = "import sys, eagereye; print('libcst' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
