"""Real headless Neovim, with the shipped configuration."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.devcache import ROOT, conda_program
from tests.support.editor_samples import MAPPED

pytestmark = pytest.mark.editor

PROGRAM = MAPPED + "\f\nweight = tf.Variable(1.0)\nface = '😀é'; missing = weight == None\n"


@pytest.mark.parametrize(("way", "line_end"), [("quick-fix", "\n"), ("fix-all", "\r\n")])
def test_a_finding_is_shown_fixed_and_cleared(tmp_path, way, line_end):
    path = tmp_path / "my träin.py"
    program = PROGRAM.replace("\n", line_end)
    path.write_bytes(program.encode())
    script = Path(__file__).with_name("neovim_session.lua")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "XDG_STATE_HOME": str(tmp_path / "state"),
    }
    command = [conda_program("nvim"), "--clean", "--headless", "-n", "-l", script, ROOT, path, way]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180)

    assert run.returncode == 0, run.stderr
    expected = {
        "code": "none-in-tensors",
        "text": "weight == None",
        "hint": "traced by Dataset.map",
    }
    if way == "quick-fix":
        expected["last_choice"] = "Ignore none-in-tensors here"
    assert json.loads(run.stdout) == expected
    assert path.read_bytes().decode() == program.replace("== None", "is None")
