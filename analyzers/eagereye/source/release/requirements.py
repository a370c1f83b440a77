"""Requirements as pip, Poetry and conda spell them."""

import re
from collections.abc import Iterator

from packaging.markers import Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from eagereye.source.release.versions import Pin, exactly, package_in

_NAME = re.compile(r"[\w.-]+")
_WHEEL = re.compile(r"([\w.]+)-(\d[^-/]*)-[^/]*\.whl")
_INCLUDE = re.compile(r"(-r|-c|--requirement|--constraint)[\s=]*(.+)")


def logical_lines(text: str) -> Iterator[str]:
    """The lines of a requirements file, joined where continued and without comments."""
    for line in re.sub(r"\\\r?\n", " ", text).splitlines():
        if line := re.sub(r"(^|\s)#.*", "", line).strip():
            yield line


def included_file(line: str) -> tuple[str, bool] | None:
    """The file that a line includes, and whether it only holds constraints."""
    match = _INCLUDE.fullmatch(line)
    if not match or "://" in match[2]:
        return None
    return match[2].strip("\"'"), match[1] in ("-c", "--constraint")


def from_pip(line: str, origin: str) -> Pin | None:
    """Raises `ValueError` if the line is about one of our packages and makes no sense."""
    line = re.sub(r"\s--\w.*", "", line).strip()
    if (wheel := _WHEEL.search(line)) and (package := package_in(wheel[1])):
        return Pin(package, exactly(wheel[2].replace("%2B", "+")), origin)
    name = _NAME.match(line)
    if not name or not (package := package_in(name[0])):
        return None
    try:
        requirement = Requirement(line)
    except InvalidRequirement:
        raise ValueError(f"{line!r} is not a valid requirement") from None
    return Pin(package, requirement.specifier, origin) if applies(requirement.marker) else None


def applies(marker: Marker | str | None) -> bool:
    """Whether a marker holds on this machine. One that cannot be evaluated is taken to."""
    try:
        return not marker or Marker(str(marker)).evaluate()
    except (ValueError, KeyError):
        return True


def from_conda(line: str, origin: str) -> Pin | None:
    """Such as `conda-forge::tensorflow=2.15=cpu_py311` or `keras >=2.4,<3`."""
    line = line.rpartition("::")[2]
    name = _NAME.match(line)
    if not name or not (package := package_in(name[0])):
        return None
    wanted = line[name.end() :].strip()
    if match := re.match(r"(==?)?\s*(\d[\d.]*\d|\d)", wanted):
        wanted = f"=={match[2]}" + ("" if match[1] == "==" else ".*")
    return Pin(package, SpecifierSet("" if wanted in ("*", "=*") else wanted), origin)


def poetry_range(text: str) -> SpecifierSet:
    """Such as `^2.15`, `~2.15.0`, `2.15.*` or `>=2.4 <2.16`. Of alternatives, the last."""
    clauses = []
    for operator, version in re.findall(r"([<>=!~^]*)\s*(\d[\w.*+]*)", text.rpartition("|")[2]):
        if operator in ("^", "~"):
            kept = Version(version).release[: 1 if operator == "^" else 2]
            clauses += [f">={version}", "=={}.*".format(".".join(map(str, kept)))]
        else:
            clauses.append(("==" if operator in ("", "=") else operator) + version)
    return SpecifierSet(",".join(clauses))
