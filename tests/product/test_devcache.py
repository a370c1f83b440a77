"""The development cache installs once, and never trusts an install that was cut short."""

import os
import shutil
import subprocess
import sys

import pytest

from scripts import devcache


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EAGEREYE_DEV_CACHE", str(tmp_path))
    return tmp_path


def is_complete(folder):
    return (folder / "program").exists()


def writing(text):
    def install(folder):
        folder.mkdir()
        (folder / "program").write_text(text)

    return install


def installed(install):
    return (devcache.ensure("tool", is_complete, install) / "program").read_text()


def test_installs_once(cache):
    assert installed(writing("first")) == "first"
    assert installed(writing("second")) == "first"


def test_adopts_what_is_there(cache):
    writing("by hand")(cache / "tool")
    assert installed(writing("again")) == "by hand"


def test_starts_again_after_an_interrupted_install(cache):
    def interrupted(folder):
        writing("half")(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        installed(interrupted)
    assert installed(writing("whole")) == "whole"


def test_names_a_missing_installer(cache, monkeypatch):
    monkeypatch.setenv("PATH", str(cache))
    with pytest.raises(devcache.Unavailable, match="micromamba is not on PATH"):
        devcache.conda_program("nvim")


@pytest.mark.slow
@pytest.mark.parametrize(("ci", "verdict"), [("", "3 skipped"), ("true", "2 failed, 1 error")])
def test_what_is_unavailable_skips_except_in_ci(tmp_path, ci, verdict):
    shutil.copy(devcache.ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_sample.py").write_text(
        "import pytest\n"
        "from scripts.devcache import system_program\n"
        "@pytest.fixture\n"
        "def program(): system_program('no-such-program')\n"
        "def test_in_fixture(program): pass\n"
        "def test_in_body(): system_program('no-such-program')\n"
        "def test_plain_skip(): pytest.skip('not today')\n"
    )
    environment = {**os.environ, "CI": ci, "PYTHONPATH": str(devcache.ROOT)}
    command = [sys.executable, "-m", "pytest", "-rs"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert verdict in run.stdout
    assert "no-such-program is not on PATH" in run.stdout
