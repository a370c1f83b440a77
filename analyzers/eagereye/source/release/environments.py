"""What is installed in a Python environment, read from the names of its metadata folders."""

import os
import re
from pathlib import Path

from eagereye.source.release.versions import Pin, exactly, package_in

PROJECT_ENVIRONMENTS = (".venv", "venv", "env", ".env", ".conda", ".pixi/envs/default")
_METADATA = re.compile(r"(?P<name>.+?)-(?P<version>\d[^-]*)(-.*)?\.(dist-info|egg-info|json)")
_SITE_PACKAGES = (
    "lib/python*/site-packages",
    "lib64/python*/site-packages",
    "Lib/site-packages",
    "lib/python*/dist-packages",
    "local/lib/python*/dist-packages",
)


def prefix_of(python: Path) -> Path:
    """The root of the environment, given that or its interpreter.

    Links are not followed: a virtualenv's interpreter is a link to the one it was made from.
    """
    folder = python if os.path.isdir(python) else python.parent
    return folder.parent if folder.name.lower() in ("bin", "scripts") else folder


def active() -> list[Path]:
    names = ("VIRTUAL_ENV", "CONDA_PREFIX")
    return [Path(os.environ[name]) for name in names if os.environ.get(name)]


def is_environment(prefix: Path) -> bool:
    return os.path.isfile(prefix / "pyvenv.cfg") or os.path.isdir(prefix / "conda-meta")


def metadata_folders(prefix: Path) -> list[Path]:
    """The folders whose entries name what is installed, in the order Python searches them."""
    folders = _site_packages(prefix)
    if os.path.isdir(prefix / "conda-meta"):
        folders.append(prefix / "conda-meta")
    configuration = _configuration(prefix)
    if configuration.get("include-system-site-packages") == "true" and "home" in configuration:
        folders += _site_packages(prefix_of(Path(configuration["home"])))
    return folders


def installed(folder: Path) -> list[Pin]:
    """Raises `OSError`. The origin of each pin is the path of its metadata."""
    pins = []
    for entry in sorted(os.listdir(folder)):
        match = _METADATA.fullmatch(entry)
        if match and (package := package_in(match["name"])):
            try:
                pins.append(Pin(package, exactly(match["version"]), str(folder / entry)))
            except ValueError:
                continue
    return pins


def _site_packages(prefix: Path) -> list[Path]:
    return [folder for pattern in _SITE_PACKAGES for folder in sorted(prefix.glob(pattern))]


def _configuration(prefix: Path) -> dict[str, str]:
    try:
        lines = (prefix / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return {}
    pairs = (line.partition("=") for line in lines)
    return {key.strip(): value.strip() for key, _, value in pairs}
