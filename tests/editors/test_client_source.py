"""The VS Code client's source."""

import json
import subprocess
import tomllib

import pytest

from scripts.build_vsix import CLIENT, install_client_tools
from scripts.devcache import ROOT


@pytest.mark.slow
def test_it_passes_tsc_and_its_linter():
    install_client_tools()
    run = subprocess.run(["npm", "run", "check"], cwd=CLIENT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_it_has_the_servers_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads((CLIENT / "package.json").read_text())["version"] == project["version"]


def test_its_lock_file_names_no_registry():
    packages = json.loads((CLIENT / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
