"""What `check` reports, on which stream, and how it exits."""

import json

import pytest

from eagereye.driver import Analyzer
from tests.support.command_line import CLEAN, REBOUND, RENAMED, notebook


def test_clean_project_exits_0(workspace):
    workspace.write("a.py", CLEAN)
    run = workspace.run("check")
    assert (run.code, run.stdout) == (0, "Checked 1 file: no findings.\n")


@pytest.mark.parametrize(("severity", "code"), [("error", 1), ("warning", 1), ("information", 0)])
def test_only_errors_and_warnings_fail(workspace, severity, code):
    workspace.write("a.py", RENAMED)
    workspace.write("eagereye.toml", f'[severity]\nremoved-api = "{severity}"\n')
    assert workspace.run("check").code == code
    assert [each["severity"] for each in workspace.findings()] == [severity]


def test_json_has_the_promised_fields(workspace):
    workspace.write("train.py", REBOUND)
    [finding] = workspace.findings()
    assert list(finding) == [
        *("path", "cell", "line", "column", "end_line", "end_column"),
        *("rule", "severity", "message", "related", "fix"),
    ]
    assert list(finding.values())[:7] == ["train.py", None, 10, 9, 10, 19, "variable-rebound"]
    assert all(
        list(each) == ["path", "cell", "line", "column", "message"] for each in finding["related"]
    )
    assert ("train.py", 6) in [(each["path"], each["line"]) for each in finding["related"]]
    assert list(finding["fix"]) == ["title", "safe"]
    assert finding["fix"]["safe"] is False


def test_notebook_cells_count_every_kind(workspace):
    workspace.write("n.ipynb", notebook("import tensorflow as tf", "!ls\nx = tf.log(2.0)"))
    assert [(each["cell"], each["line"]) for each in workspace.findings()] == [(3, 2)]
    assert workspace.run("check", "--output-format=concise").stdout.startswith(
        "n.ipynb:cell 3:2:5: "
    )


def test_a_cell_that_does_not_parse_costs_only_itself(workspace):
    workspace.write("n.ipynb", notebook("some notes, not code", RENAMED))
    run = workspace.run("check", "--fix")
    assert run.code == 0
    assert "warning: n.ipynb:cell 2:1:" in run.stderr
    assert workspace.read("n.ipynb") == notebook("some notes, not code", CLEAN)


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("bad.py", "x = 1\ndef broken(:\n    pass\n", "error: bad.py:2:"),
        ("bad.py", 'print "old"\n', "Python 2"),
        ("bad.py", b"# caf\xe9\n", "error: bad.py: is not valid UTF-8"),
        ("bad.py", b"\0\1\2", "error: bad.py: holds binary data"),
        ("bad.py", "x = " + "(" * 50_000, "error: bad.py: "),
        ("bad.ipynb", '{"cells": [', "error: bad.ipynb: "),
    ],
    ids=["syntax", "python-2", "encoding", "binary", "nesting", "notebook"],
)
def test_a_bad_file_is_named_and_the_rest_reported(workspace, name, content, complaint):
    workspace.write(name, content)
    workspace.write("good.py", RENAMED)
    run = workspace.run("check", "--output-format", "json")
    assert run.code == 2
    assert complaint in run.stderr
    assert [each["path"] for each in json.loads(run.stdout)] == ["good.py"]


def test_a_missing_path_is_named_and_the_rest_reported(workspace):
    workspace.write("good.py", RENAMED)
    run = workspace.run("check", "gone.py", "--output-format", "concise", "good.py")
    assert run.code == 2
    assert "error: gone.py: No such file or directory" in run.stderr
    assert run.stdout.startswith("good.py:3:")


def test_an_internal_error_costs_one_file(workspace, monkeypatch):
    analyze = Analyzer.analyze

    def failing(self, document, *rest):
        return 1 / 0 if document.path.name == "a.py" else analyze(self, document, *rest)

    monkeypatch.setattr(Analyzer, "analyze", failing)
    workspace.write("a.py", RENAMED)
    workspace.write("b.py", RENAMED)
    run = workspace.run("check", "--output-format", "concise")
    assert run.code == 2
    assert "error: a.py: internal error: ZeroDivisionError" in run.stderr
    assert run.stdout.startswith("b.py:3:")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--select", "variable-rebond"], "did you mean `variable-rebound`?"),
        (["--ignore", "tracng"], "did you mean `tracing`?"),
        (["--tensorflow-version", "latest!"], "latest!"),
        (["--python", "no/such/place"], "no/such/place: no such environment"),
        (["--output-format", "xml"], "invalid choice"),
        (["-", "a.py"], "stdin cannot be checked together with paths"),
        (["--diff", "--write-baseline", "b.json"], "--diff writes nothing"),
    ],
)
def test_a_wrong_call_names_the_cause(workspace, words, complaint):
    run = workspace.run("check", *words)
    assert (run.code, run.stdout) == (2, "")
    assert complaint in run.stderr


@pytest.mark.parametrize(
    ("words", "files"),
    [
        (["--select", "tracing"], ["rebound.py"]),
        (["--select", "tracing,removed-api"], ["rebound.py", "renamed.py"]),
        (["--select", "tracing", "--select", "api"], ["rebound.py", "renamed.py"]),
        (["--ignore", "tracing"], ["renamed.py"]),
        (["--ignore", "api", "--select", "removed-api"], ["renamed.py"]),
    ],
)
def test_select_and_ignore(workspace, words, files):
    workspace.write("rebound.py", REBOUND)
    workspace.write("renamed.py", RENAMED)
    assert workspace.files(*words) == files


def test_wrong_settings_stop_their_own_project_only(workspace):
    workspace.write("one/eagereye.toml", 'exlude = ["old.py"]\n')
    workspace.write("one/old.py", RENAMED)
    workspace.write("one/other.py", RENAMED)
    workspace.write("two/a.py", RENAMED)
    run = workspace.run("check", "--fix")
    assert run.code == 2
    complaint = "error: one/eagereye.toml: unknown setting `exlude`; did you mean `exclude`?"
    assert run.stderr.count(complaint) == 1
    assert (workspace.read("one/old.py"), workspace.read("two/a.py")) == (RENAMED, CLEAN)


def test_each_distinct_release_is_announced_once(workspace):
    workspace.write("old/requirements.txt", "tensorflow==2.10.1\n")
    workspace.write("new/eagereye.toml", 'tensorflow-version = "2.19"\n')
    for name in ("old/a.py", "old/b.py", "new/a.py"):
        workspace.write(name, CLEAN)
    new, old = workspace.run("check").stderr.splitlines()
    assert all(part in new for part in ("TensorFlow 2.19", "new/eagereye.toml", "for 1 file."))
    assert all(part in old for part in ("TensorFlow 2.10", "requirements.txt", "for 2 files."))
    [only] = workspace.run("check", "--tensorflow-version", "2.15").stderr.splitlines()
    assert all(part in only for part in ("TensorFlow 2.15", "the command line"))


def test_stdin_is_checked_under_its_name_and_settings(workspace):
    workspace.write("sub/eagereye.toml", '[severity]\nremoved-api = "warning"\n')
    workspace.write("sub/a.py", CLEAN)
    words = ["check", "--output-format", "concise"]
    named = workspace.run(*words, "--stdin-filename", "sub/a.py", stdin=RENAMED)
    assert named.stdout.startswith("sub/a.py:3:5: warning[removed-api]")
    assert workspace.run(*words, "-", stdin=RENAMED).stdout.startswith("<stdin>:3:5: error")


def test_unused_suppressions_are_listed_on_request(workspace):
    comment = "  # eagereye: ignore removed-api\n"
    workspace.write("a.py", f"x = tf.log(2.0){comment}y = tf.exp(2.0){comment}")
    assert workspace.run("check").code == 0
    assert workspace.run("check", "--unused-suppressions").code == 1
    findings = workspace.findings("--unused-suppressions")
    assert [(each["line"], each["rule"]) for each in findings] == [(2, "unused-suppression")]


def test_a_misspelt_suppression_gets_the_nearest_match(workspace):
    workspace.write("a.py", "x = 1  # eagereye: ignore remove-api\n")
    [finding] = workspace.findings("--unused-suppressions")
    assert finding["message"].endswith("no rule `remove-api`; did you mean `removed-api`?")


def test_an_empty_folder_is_remarked_on(workspace):
    run = workspace.run("check", "--output-format", "json")
    assert (run.code, run.stdout) == (0, "[]\n")
    assert "no Python files" in run.stderr
