"""A project's settings: `eagereye.toml`, or `[tool.eagereye]` in `pyproject.toml`."""

import codecs
import difflib
import functools
import os
import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from eagereye.source.release import parse_release
from eagereye.source.severity import Severity
from eagereye.source.target import Release

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAMES = ("eagereye.toml", "pyproject.toml")
"""In one folder, the first wins."""

KEYS = (
    "baseline",
    "exclude",
    "ignore",
    "keras-version",
    "select",
    "severity",
    "tensorflow-version",
)


class SettingsError(ValueError):
    """A setting is wrong. The message says where it is, and what was probably meant."""


class RuleNames(NamedTuple):
    """The names that settings may use."""

    rules: Collection[str]
    families: Collection[str]


@dataclass(frozen=True, slots=True)
class Settings:
    path: Path | None = None
    """The file these came from."""
    tensorflow_version: Release | None = None
    keras_version: Release | None = None
    select: frozenset[str] | None = None
    """Rules and families; `None` selects them all."""
    ignore: frozenset[str] = frozenset()
    exclude: tuple[str, ...] = ()
    """Patterns as in `.gitignore`, relative to the folder of `path`."""
    severity: tuple[tuple[str, Severity], ...] = ()
    baseline: Path | None = None

    def is_enabled(self, rule: str, family: str) -> bool:
        """A rule's own name outranks its family's; between equals, `ignore` wins."""
        for name in (rule, family):
            if name in self.ignore:
                return False
            if self.select is not None and name in self.select:
                return True
        return self.select is None

    def severity_of(self, rule: str) -> Severity | None:
        return next((severity for name, severity in self.severity if name == rule), None)

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        if not self.exclude or self.path is None or self.path.parent not in path.parents:
            return False
        relative = path.relative_to(self.path.parent).as_posix()
        return _compile(self.exclude).match_file(relative + "/" * is_folder)


def read_settings_in(folder: Path, names: RuleNames) -> Settings | None:
    """The settings that this very folder holds, if any. Raises `SettingsError`."""
    for file_name in FILE_NAMES:
        path = folder / file_name
        if not os.path.isfile(path):
            continue
        try:
            table = _read_table(path)
            if table is not None:
                return _interpret(table, path, names)
        except SettingsError as error:
            raise SettingsError(f"{path}: {error}") from None
    return None


def read_release(value: object, key: str) -> Release:
    if not isinstance(value, str):
        raise SettingsError(f'`{key}` must be a release in quotes, such as "2.15"')
    try:
        return parse_release(value)
    except ValueError as error:
        raise SettingsError(f"`{key}`: {error}") from None


def read_selection(value: object, key: str, names: RuleNames) -> frozenset[str]:
    """Rule and family names, from a list or from text that separates them with commas."""
    selection = [name for text in _strings(value, key) for name in text.replace(",", " ").split()]
    known = [*names.rules, *names.families]
    for name in selection:
        if name not in known:
            advice = suggest(name, known) or "; `eagereye explain` lists the rules"
            raise SettingsError(f"unknown rule `{name}` in `{key}`{advice}")
    return frozenset(selection)


def suggest(name: str, known: Iterable[str]) -> str:
    """A clause that names the nearest match, or nothing when none is near."""
    matches = difflib.get_close_matches(name.lower().replace("_", "-"), list(known), n=1)
    return f"; did you mean `{matches[0]}`?" if matches else ""


def _read_table(path: Path) -> Mapping[str, object] | None:
    is_shared = path.name == "pyproject.toml"
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"cannot be read: {error.strerror}") from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if is_shared and "eagereye" not in text:
        return None  # Its faults are another tool's business.
    try:
        # As a float, an unquoted 2.10 would become release 2.1.
        table = tomllib.loads(text, parse_float=str)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"not valid TOML: {error}") from None
    tools = table.get("tool")
    ours = tools.get("eagereye") if isinstance(tools, dict) else None
    if is_shared:
        if ours is not None and not isinstance(ours, dict):
            raise SettingsError("`tool.eagereye` must be a table")
        return ours
    if ours is not None:
        raise SettingsError("remove the `[tool.eagereye]` heading: here, keys go at the top")
    return table


def _interpret(table: Mapping[str, object], path: Path, names: RuleNames) -> Settings:
    for key in table:
        if key not in KEYS:
            advice = suggest(key, KEYS) or f"; the settings are {', '.join(KEYS)}"
            raise SettingsError(f"unknown setting `{key}`{advice}")

    def release(key: str) -> Release | None:
        return read_release(table[key], key) if key in table else None

    baseline = table.get("baseline")
    if baseline is not None and not isinstance(baseline, str):
        raise SettingsError("`baseline` must be a path in quotes")
    return Settings(
        path=path,
        tensorflow_version=release("tensorflow-version"),
        keras_version=release("keras-version"),
        select=read_selection(table["select"], "select", names) if "select" in table else None,
        ignore=read_selection(table.get("ignore", []), "ignore", names),
        exclude=_read_patterns(table["exclude"]) if "exclude" in table else (),
        severity=_read_severities(table.get("severity", {}), names),
        baseline=Path(os.path.normpath(path.parent / baseline)) if baseline else None,
    )


def _read_patterns(value: object) -> tuple[str, ...]:
    # People write `./legacy`, which `.gitignore` spells `/legacy`.
    patterns = tuple(
        pattern[1:] if pattern.startswith("./") else pattern
        for pattern in _strings(value, "exclude")
    )
    try:
        _compile(patterns)
    except (ValueError, re.error) as error:
        raise SettingsError(f"`exclude` has a malformed pattern: {error}") from None
    return patterns


def _read_severities(value: object, names: RuleNames) -> tuple[tuple[str, Severity], ...]:
    if not isinstance(value, dict):
        raise SettingsError('`severity` must be a table, with rows such as rule-name = "warning"')
    levels = [severity.value for severity in Severity]
    for rule, level in value.items():
        if rule not in names.rules:
            raise SettingsError(f"unknown rule `{rule}` in `severity`{suggest(rule, names.rules)}")
        if level not in levels:
            raise SettingsError(
                f"the severity of `{rule}` is `{level}`; it must be one of {', '.join(levels)}"
            )
    return tuple(sorted((rule, Severity(level)) for rule, level in value.items()))


def _strings(value: object, key: str) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return list(value)
    raise SettingsError(f"`{key}` must be a list of strings")


@functools.lru_cache(maxsize=64)
def _compile(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # Slow to import, and most projects exclude nothing.

    return GitIgnoreSpec.from_lines(patterns)
