"""Which files a folder stands for."""

import os

from tests.support.command_line import RENAMED, notebook


def write_all(workspace, *names):
    for name in names:
        workspace.write(name, notebook(RENAMED) if name.endswith(".ipynb") else RENAMED)


def test_environments_checkpoints_and_litter_are_passed_over(workspace):
    write_all(workspace, "z.py", "a/n.ipynb", "env/mine.py", "notes.txt", "._z.py")
    write_all(workspace, "tf/lib/x.py", "conda/lib/x.py", "a/.ipynb_checkpoints/n.ipynb")
    workspace.write("tf/pyvenv.cfg", "")
    workspace.write("conda/conda-meta/history", "")
    assert workspace.files() == ["a/n.ipynb", "env/mine.py", "z.py"]


def test_gitignore_files_nest_and_negate(workspace):
    workspace.write(".gitignore", "\ufeffbuild/\r\n*_pb2.py\r\n!\r\n[z-a]\r\n/top.py\r\n")
    workspace.write("src/.gitignore", "!keep_pb2.py\n")
    write_all(workspace, "build/a.py", "top.py", "src/top.py", "src/x_pb2.py", "src/keep_pb2.py")
    assert workspace.files() == ["src/keep_pb2.py", "src/top.py"]


def test_the_repository_s_ignore_files_apply_in_a_subfolder(workspace, monkeypatch):
    workspace.write(".git/info/exclude", "scratch.py\n")
    workspace.write(".gitignore", "src/generated/\n")
    write_all(workspace, "src/a.py", "src/scratch.py", "src/generated/b.py")
    monkeypatch.chdir("src")
    assert workspace.files() == ["a.py"]
    assert workspace.files("generated") == ["generated/b.py"]


def test_exclude_yields_to_a_named_path_unless_forced(workspace):
    workspace.write("pyproject.toml", '[tool.eagereye]\nexclude = ["./legacy", "*_old.py"]\n')
    write_all(workspace, "legacy/a.py", "src/legacy/a.py", "src/b_old.py")
    assert workspace.files() == ["src/legacy/a.py"]
    assert workspace.files("legacy", "src/b_old.py") == ["legacy/a.py", "src/b_old.py"]
    assert workspace.files("--force-exclude", "legacy/a.py", "src/b_old.py") == []


def test_links_loops_and_pipes_do_no_harm(workspace):
    write_all(workspace, "src/real.py")
    os.symlink("..", "src/up")
    os.symlink("src/real.py", "alias.py")
    os.symlink("self.py", "self.py")
    os.mkfifo("pipe.py")
    assert workspace.files(".", "src", "src/real.py") == ["src/real.py"]
    assert workspace.run("check").code == 1
    assert "error: self.py: Too many levels" in workspace.run("check", "self.py").stderr


def test_a_folder_that_cannot_be_listed_is_named(workspace, monkeypatch):
    scandir = os.scandir

    def guarded(path):
        if os.path.basename(path) == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    write_all(workspace, "locked/a.py", "open/a.py")
    monkeypatch.setattr(os, "scandir", guarded)
    run = workspace.run("check", "--output-format", "concise")
    assert run.code == 2
    assert "error: locked: cannot be listed: Permission denied" in run.stderr
    assert run.stdout.startswith("open/a.py:")
