"""The programs that are timed."""

import subprocess
import sys
from pathlib import Path

from scripts.devcache import Unavailable, ensure, system_program

VERSIONS = {"ty": "1.5.0", "ruff": "0.17.8", "Pyright": "1.1.414"}
EAGEREYE = str(Path(sys.executable).with_name("eagereye"))


def server_command(tool: str) -> list[str]:
    if tool == "Pyright":
        return [pyright("pyright-langserver"), "--stdio"]
    return [EAGEREYE if tool == "eagereye" else _from_pypi(tool), "server"]


def pyright(program: str = "pyright") -> str:
    npm, version = str(system_program("npm")), VERSIONS["Pyright"]
    executable = Path("node_modules/.bin", program)
    folder = ensure(
        f"pyright-{version}",
        lambda folder: (folder / executable).exists(),
        lambda folder: _install(npm, "install", f"--prefix={folder}", f"pyright@{version}"),
    )
    return str(folder / executable)


def _from_pypi(tool: str) -> str:
    pip = [sys.executable, "-m", "pip", "install", f"{tool}=={VERSIONS[tool]}"]
    folder = ensure(
        f"{tool}-{VERSIONS[tool]}",
        lambda folder: (folder / "bin" / tool).exists(),
        lambda folder: _install(*pip, f"--target={folder}"),
    )
    return str(folder / "bin" / tool)


def _install(*command: str) -> None:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        raise Unavailable(f"`{' '.join(command)}` failed: {run.stderr[-600:]}")
