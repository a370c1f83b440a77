"""A baseline excuses what it recorded, and nothing else."""

import json

import pytest

from eagereye.baseline import fingerprint
from tests.support.command_line import CLEAN, REBOUND, RENAMED

WRITE = ("check", "--write-baseline", "known.json")
USE = ("--baseline", "known.json")


def test_only_new_findings_are_reported(workspace):
    workspace.write("a.py", RENAMED)
    assert workspace.run(*WRITE).code == 0
    run = workspace.run("check", *USE)
    assert (run.code, run.stdout) == (
        0,
        "Checked 1 file: no findings, besides 1 in the baseline.\n",
    )
    workspace.write("b.py", RENAMED)
    assert workspace.files(*USE) == ["b.py"]


def test_an_entry_survives_moving_renaming_and_reformatting(workspace):
    workspace.write("a.py", "def f(x):\n    return tf.log(x*.5,name='a')\n")
    workspace.run(*WRITE)
    workspace.write("a.py", '\n\ndef g(x):\r\n\treturn tf.log(  # why\n  x * 0.5, name="a",\n)\n')
    assert (len(workspace.findings()), workspace.findings(*USE)) == (1, [])


def test_a_second_copy_is_new(workspace):
    old = "def old(x):\n    return tf.log(x)\n"
    workspace.write("a.py", old)
    workspace.run(*WRITE)
    workspace.write("a.py", old.replace("old", "new") + old)
    assert workspace.places(*USE) == [("a.py", 2)]


@pytest.mark.parametrize(
    ("one", "other"), [("f(x)", "f(y)"), ("f('#a')", "f('#b')"), ("f(1)", "f(1.0)"), ("a+b", "a-b")]
)
def test_different_code_has_a_different_fingerprint(one, other):
    assert fingerprint(one) != fingerprint(other)


def test_the_setting_works_from_any_folder(workspace, monkeypatch):
    workspace.write("eagereye.toml", 'baseline = "known.json"\n')
    workspace.write("src/a.py", RENAMED)
    missing = workspace.run("check")
    assert missing.code == 2
    assert "known.json: cannot read this baseline" in missing.stderr
    assert workspace.run(*WRITE).code == 0
    monkeypatch.chdir("src")
    assert workspace.run("check").code == 0


def test_fix_leaves_known_findings_alone(workspace):
    workspace.write("a.py", RENAMED)
    workspace.run(*WRITE)
    workspace.write("a.py", RENAMED + "y = tf.log(3.0)\n")
    workspace.run("check", "--fix", *USE)
    assert workspace.read("a.py") == RENAMED + "y = tf.math.log(3.0)\n"


def test_rewriting_is_sorted_and_keeps_the_files_that_were_not_checked(workspace):
    for name in ("z.py", "mended.py", "deleted.py"):
        workspace.write(name, RENAMED)
    workspace.run(*WRITE)
    workspace.write("a.py", REBOUND)
    workspace.write("mended.py", CLEAN)
    (workspace.folder / "deleted.py").unlink()
    workspace.run(*WRITE, "a.py", "mended.py")
    content = json.loads(workspace.read("known.json"))
    assert content["version"] == 1
    assert [(row["path"], row["rule"], row["scope"]) for row in content["findings"]] == [
        ("a.py", "variable-rebound", "Counter.increment"),
        ("z.py", "removed-api", ""),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_saved_on_windows_still_works(workspace, encoding):
    workspace.write("a.py", RENAMED)
    workspace.run(*WRITE)
    workspace.write(
        "known.json", workspace.read("known.json").replace("\n", "\r\n").encode(encoding)
    )
    assert workspace.run("check", *USE).code == 0


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("<<<<<<< HEAD\n", "is damaged"),
        ("[]", "is damaged"),
        ('{"version": 1, "findings": [{"path": 3}]}', "is damaged at finding 1"),
        ('{"version": 2}', "has format version 2"),
    ],
)
@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
def test_a_damaged_or_newer_baseline_is_refused_by_name(workspace, flag, content, complaint):
    workspace.write("a.py", RENAMED)
    workspace.write("known.json", content)
    run = workspace.run("check", "--fix", flag, "known.json")
    assert run.code == 2
    assert f"error: known.json: this baseline {complaint}" in run.stderr
    assert (workspace.read("known.json"), workspace.read("a.py")) == (content, RENAMED)


def test_a_baseline_that_cannot_be_written_is_named(workspace):
    workspace.write("a.py", RENAMED)
    run = workspace.run("check", "--write-baseline", "missing/known.json")
    assert run.code == 2
    assert "missing/known.json: cannot write this baseline" in run.stderr
