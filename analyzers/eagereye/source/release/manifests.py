"""What a project's lock files and lists of requirements say about TensorFlow and Keras."""

import codecs
import json
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from eagereye.source.release import requirements
from eagereye.source.release.versions import Pin, exactly, package_in

_LARGEST_FILE = 64 * 2**20
_BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class ManifestReader:
    """Reads the manifests of one folder, noting each file it opens and each it cannot read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.watched: set[Path] = set()
        self.problems: list[str] = []
        self._including: set[Path] = set()

    def read(self) -> Iterator[list[Pin]]:
        """The pins of each manifest, the most exact kind of manifest first."""
        readers: dict[str, Callable[[Path], Iterable[Pin | None]]] = {
            "uv.lock": self._toml_lock,
            "poetry.lock": self._toml_lock,
            "Pipfile.lock": self._pipfile_lock,
            "pyproject.toml": self._pyproject,
            "requirements.txt": self._requirements,
        }
        for pattern in ("requirements*.txt", "requirements/*.txt"):
            for path in sorted(self.folder.glob(pattern)):
                readers[path.relative_to(self.folder).as_posix()] = self._requirements
        readers["environment.yml"] = readers["environment.yaml"] = self._conda_environment
        for name, reader in readers.items():
            self.watched.add(self.folder / name)
            if os.path.lexists(self.folder / name):
                yield self._guarded(reader, self.folder / name)

    def _guarded(self, reader: Callable[[Path], Iterable[Pin | None]], path: Path) -> list[Pin]:
        self.watched.add(path)
        try:
            return [pin for pin in reader(path) if pin]
        except OSError as error:
            cause = error.strerror or str(error)
        except UnicodeError:
            cause = "it is not text"
        except (ValueError, RecursionError) as error:
            cause = str(error)
        except (TypeError, AttributeError, KeyError):
            cause = f"it is not laid out as a {path.name} should be"
        self.problems.append(f"{path}: passed over: {cause}")
        return []

    def _toml_lock(self, path: Path) -> Iterator[Pin]:
        for entry in tomllib.loads(_text(path)).get("package", []):
            # A lock for several platforms may hold a release for each.
            markers = entry.get("resolution-markers") or [entry.get("markers")]
            package = package_in(entry["name"])
            if package and "version" in entry and any(map(requirements.applies, markers)):
                yield Pin(package, exactly(entry["version"]), str(path))

    def _pipfile_lock(self, path: Path) -> Iterator[Pin | None]:
        lock = json.loads(_text(path))
        for name, entry in {**lock.get("develop", {}), **lock.get("default", {})}.items():
            if requirements.applies(entry.get("markers")):
                yield requirements.from_pip(name + entry.get("version", ""), str(path))

    def _pyproject(self, path: Path) -> list[Pin]:
        data = tomllib.loads(_text(path))
        project, poetry = data.get("project", {}), data.get("tool", {}).get("poetry", {})
        groups = [
            project.get("dependencies", []),
            poetry.get("dependencies", {}),
            *project.get("optional-dependencies", {}).values(),
            *data.get("dependency-groups", {}).values(),
            *(group.get("dependencies", {}) for group in poetry.get("group", {}).values()),
            poetry.get("dev-dependencies", {}),
        ]
        # Extras are often alternatives, so the first group to name a package speaks for it.
        pins: list[Pin] = []
        for group in groups:
            named = {pin.package for pin in pins}
            pins += [pin for pin in _group(group, str(path)) if pin and pin.package not in named]
        return pins

    def _requirements(self, path: Path) -> list[Pin]:
        if path in self._including:
            return []
        self._including.add(path)
        try:
            return self._pip_lines(requirements.logical_lines(_text(path)), path)
        finally:
            self._including.remove(path)

    def _pip_lines(self, lines: Iterable[str], path: Path) -> list[Pin]:
        pins: list[Pin] = []
        constraints: list[Pin] = []
        for line in lines:
            if included := requirements.included_file(line):
                file = Path(os.path.realpath(path.parent / included[0]))
                (constraints if included[1] else pins).extend(
                    self._guarded(self._requirements, file)
                )
            elif pin := requirements.from_pip(line, str(path)):
                pins.append(pin)
        return [*constraints, *pins]

    def _conda_environment(self, path: Path) -> Iterator[Pin | None]:
        # Requirements are the only list items that can name our packages, so no YAML is needed.
        pip_depth: int | None = None
        for line in _text(path).splitlines():
            for depth, item in _list_items(line):
                pip_depth = pip_depth if pip_depth is not None and depth > pip_depth else None
                if item.startswith("pip:"):
                    pip_depth = depth
                elif pip_depth is None:
                    yield requirements.from_conda(item, str(path))
                else:
                    yield from self._pip_lines([item.replace("file:", "")], path)


def _list_items(line: str) -> Iterator[tuple[int, str]]:
    line = re.sub(r"(^|\s)#.*", "", line)
    if item := re.match(r"(\s*)-\s+(.*)", line):
        text = item[2].strip()
        yield len(item[1]), text[1:-1] if text[:1] in "\"'" else text
    elif inline := re.match(r"dependencies:\s*\[(.*)\]", line):
        for text in re.findall(r"\"[^\"]*\"|'[^']*'|[^,\s][^,]*", inline[1]):
            yield 0, text.strip("\"' ")


def _group(group: Any, origin: str) -> Iterator[Pin | None]:
    if isinstance(group, list):
        yield from (requirements.from_pip(each, origin) for each in group if isinstance(each, str))
        return
    for name, declared in group.items():
        if not (package := package_in(name)):
            continue
        for choice in declared if isinstance(declared, list) else [declared]:
            table = {"version": choice} if isinstance(choice, str) else choice
            platform = f"sys_platform == '{table['platform']}'" if "platform" in table else None
            if requirements.applies(table.get("markers")) and requirements.applies(platform):
                yield Pin(package, requirements.poetry_range(table.get("version", "")), origin)


def _text(path: Path) -> str:
    # Opening a named pipe would wait for ever.
    if os.path.exists(path) and not os.path.isfile(path):
        raise ValueError("it is not a file")
    if path.stat().st_size > _LARGEST_FILE:
        raise ValueError("it is too large")
    data = path.read_bytes()
    if data.startswith(_BYTE_ORDER_MARKS):
        return data.decode("utf-16")
    if b"\0" in data:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    # A comment in a legacy encoding must not hide the requirements.
    return data.decode("utf-8-sig", errors="replace")
