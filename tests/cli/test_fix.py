"""`--fix` and `--diff` change what they should, and never lose work."""

import errno
import os
import subprocess

import pytest

from eagereye_server.cli import passes
from scripts import devcache
from tests.support.command_line import CLEAN, REBOUND, RENAMED, notebook


def test_unsafe_fixes_wait_to_be_asked_for(workspace):
    workspace.write("safe.py", RENAMED)
    workspace.write("unsafe.py", REBOUND)
    advice = "1 can be fixed with `--fix`, and 1 more with `--fix --unsafe-fixes`."
    assert advice in workspace.run("check", "--unsafe-fixes").stdout
    assert workspace.read("safe.py") == RENAMED

    run = workspace.run("check", "--fix")
    assert (workspace.read("safe.py"), workspace.read("unsafe.py")) == (CLEAN, REBOUND)
    assert run.code == 1
    assert "Fixed 1 finding in 1 file." in run.stdout
    assert "1 can be fixed by adding `--unsafe-fixes`." in run.stdout

    assert workspace.findings("--fix", "--unsafe-fixes") == []
    assert "self.count.assign" in workspace.read("unsafe.py")


def test_only_the_given_files_are_written(workspace):
    workspace.write("main.py", f"import helper\n{RENAMED}")
    workspace.write("helper.py", RENAMED)
    assert workspace.run("check", "--fix", "main.py").code == 0
    assert workspace.read("helper.py") == RENAMED


def test_a_fix_in_one_file_that_uncovers_a_finding_in_another_is_followed(workspace):
    workspace.write("values.py", "import tensorflow as tf\n\nnoise = tf.random_normal([2])\n")
    workspace.write("main.py", "from values import noise\n\nnoise[0] = 1.0\n")
    left = workspace.findings("--fix")
    assert left == workspace.findings()
    assert [each["rule"] for each in left] == ["tensor-item-assignment"]


def test_a_file_with_a_syntax_error_is_not_fixed_or_called_fixable(workspace):
    text = f"{RENAMED}def broken(:\n"
    workspace.write("a.py", text)
    assert [each["fix"] for each in workspace.findings("--fix")] == [None]
    assert workspace.read("a.py") == text


def test_permissions_and_symlinks_are_kept(workspace):
    real = workspace.write("real/a.py", RENAMED)
    real.chmod(0o751)
    link = workspace.folder / "link.py"
    link.symlink_to(real)
    assert workspace.run("check", "--fix", "link.py").code == 0
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (CLEAN, 0o751)


def test_a_read_only_file_is_left_alone_and_still_reported(workspace):
    workspace.write("a.py", RENAMED).chmod(0o444)
    workspace.write("b.py", RENAMED)
    run = workspace.run("check", "--fix")
    assert run.code == 2
    assert "error: a.py: not fixed: it is read-only" in run.stderr
    assert "--> a.py:3:5" in run.stdout
    assert "Fixed 1 finding in 1 file." in run.stdout
    assert (workspace.read("a.py"), workspace.read("b.py")) == (RENAMED, CLEAN)


def test_a_file_that_changed_since_it_was_read_is_left_alone(workspace, monkeypatch):
    check_files, newer = passes.check_files, f"{RENAMED}saved = 'meanwhile'\n"

    def check_then_save(*arguments):
        results = check_files(*arguments)
        workspace.write("a.py", newer)
        return results

    monkeypatch.setattr(passes, "check_files", check_then_save)
    workspace.write("a.py", RENAMED)
    run = workspace.run("check", "--fix")
    assert run.code == 2
    assert "a.py: not fixed: it changed since it was read" in run.stderr
    assert workspace.read("a.py") == newer


def test_a_full_disk_leaves_the_old_file_and_no_litter(workspace, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    workspace.write("a.py", RENAMED)
    run = workspace.run("check", "--fix")
    assert run.code == 2
    assert "a.py: not fixed: No space left on device" in run.stderr
    assert (os.listdir(), workspace.read("a.py")) == (["a.py"], RENAMED)


def test_diff_writes_nothing_and_git_applies_it(workspace):
    def saved(text):
        return (
            f"# coding: latin-1\n# caf\xe9\n{text}".rstrip().replace("\n", "\r\n").encode("latin-1")
        )

    path = workspace.write("my src/a b.py", saved(RENAMED))
    run = workspace.run("check", "--diff")
    assert (run.code, path.read_bytes()) == (1, saved(RENAMED))
    assert "Would fix 1 finding in 1 file." in run.stderr
    subprocess.run([devcache.system_program("git"), "apply"], input=run.data, check=True)
    assert path.read_bytes() == saved(CLEAN)


def test_a_notebook_is_compared_cell_by_cell(workspace):
    workspace.write("n.ipynb", notebook("y = 1", "x = tf.log(2.0)"))
    assert workspace.run("check", "--diff").stdout.splitlines() == [
        "--- a/n.ipynb:cell 3\t",
        "+++ b/n.ipynb:cell 3\t",
        "@@ -1 +1 @@",
        "-x = tf.log(2.0)",
        "+x = tf.math.log(2.0)",
    ]


@pytest.mark.parametrize(
    ("given", "printed", "code"),
    [(RENAMED, CLEAN, 0), (REBOUND, REBOUND, 1), ("def f(:", "def f(:", 2), ("\0", "\0", 2)],
    ids=["fixed", "unfixed", "syntax-error", "binary"],
)
def test_stdin_always_comes_back_on_stdout(workspace, given, printed, code):
    workspace.write("a.py", RENAMED)
    run = workspace.run("check", "--fix", "--stdin-filename", "a.py", "-", stdin=given)
    assert (run.stdout, run.code) == (printed, code)
    assert workspace.read("a.py") == RENAMED
