"""Which settings and which release apply to a file: one answer for every front end."""

import dataclasses
import os
from dataclasses import dataclass
from pathlib import Path

from eagereye.rules import FAMILIES, all_rules
from eagereye.source.document import Document
from eagereye.source.release import Assumption, ReleaseFinder
from eagereye.source.release.finder import CONFIGURED
from eagereye.source.settings import (
    FILE_NAMES,
    RuleNames,
    Settings,
    SettingsError,
    read_release,
    read_selection,
    read_settings_in,
)
from eagereye.source.target import Release, Target


@dataclass(frozen=True, slots=True)
class Overrides:
    """Choices that outrank a project's own: flags, the editor's settings, or API arguments."""

    tensorflow_version: Release | None = None
    keras_version: Release | None = None
    python: Path | None = None
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    origin: str = "the command line"

    @classmethod
    def parse(
        cls,
        origin: str,
        *,
        tensorflow_version: object = None,
        keras_version: object = None,
        python: str | os.PathLike[str] | None = None,
        select: object = None,
        ignore: object = None,
    ) -> "Overrides":
        """From values as a user gave them; an empty one is not set. Raises `SettingsError`."""

        def release(value: object, key: str) -> Release | None:
            return read_release(value, key) if value else None

        try:
            return cls(
                tensorflow_version=release(tensorflow_version, "tensorflow-version"),
                keras_version=release(keras_version, "keras-version"),
                python=Path(os.path.abspath(python)) if python else None,
                select=read_selection(select or [], "select", _rule_names()) or None,
                ignore=read_selection(ignore or [], "ignore", _rule_names()),
                origin=origin,
            )
        except SettingsError as error:
            raise SettingsError(f"{origin}: {error}") from None

    def applied_to(self, settings: Settings) -> Settings:
        """`select` replaces the project's whole choice of rules; `ignore` adds to it."""
        keeps_selection = self.select is None
        return dataclasses.replace(
            settings,
            tensorflow_version=self.tensorflow_version or settings.tensorflow_version,
            keras_version=self.keras_version or settings.keras_version,
            select=settings.select if keeps_selection else self.select,
            ignore=self.ignore | settings.ignore if keeps_selection else self.ignore,
        )


@dataclass(frozen=True, slots=True)
class Configuration:
    settings: Settings
    assumption: Assumption
    origin: str
    """Where the TensorFlow release came from."""
    error: str | None
    """What is wrong with the settings file. `settings` then holds the defaults and overrides."""
    watched: frozenset[Path]
    """The files, present or not, whose change calls for `Projects.forget`."""

    @property
    def target(self) -> Target:
        return self.assumption.target


@dataclass(frozen=True, slots=True)
class FolderSettings:
    settings: Settings
    error: str | None
    watched: frozenset[Path]


class Projects:
    """Remembers each folder's answer, so that every project in a monorepo has its own."""

    def __init__(self, overrides: Overrides | None = None) -> None:
        self.overrides = overrides or Overrides()
        self._releases = ReleaseFinder(self.overrides.python)
        self._folders: dict[Path, FolderSettings] = {}

    def configuration_for(self, document: Document) -> Configuration:
        found = self.settings_in(document.path.parent)
        settings = found.settings
        assumption = self._releases.find(
            document, settings.tensorflow_version, settings.keras_version
        )
        origin = self._origin_of(assumption, settings)
        watched = found.watched | assumption.watched
        return Configuration(settings, assumption, origin, found.error, watched)

    def settings_in(self, folder: Path) -> FolderSettings:
        """The nearest settings at or above an absolute folder, with the overrides applied."""
        if folder not in self._folders:
            self._folders[folder] = self._search(folder)
        return self._folders[folder]

    def forget(self) -> None:
        self._folders.clear()
        self._releases.forget()

    def _origin_of(self, assumption: Assumption, settings: Settings) -> str:
        """The finder knows that a release was configured, but not where."""
        if settings.tensorflow_version:
            is_overridden = self.overrides.tensorflow_version
        elif settings.keras_version:
            is_overridden = self.overrides.keras_version
        else:
            return assumption.origin
        source = self.overrides.origin if is_overridden else str(settings.path)
        return assumption.origin.replace(CONFIGURED, source)

    def _search(self, start: Path) -> FolderSettings:
        watched: set[Path] = set()
        settings, error = None, None
        for folder in (start, *start.parents):
            watched.update(folder / name for name in FILE_NAMES)
            try:
                settings = read_settings_in(folder, _rule_names())
            except SettingsError as fault:
                error = str(fault)
            if settings or error:
                break
        settings = self.overrides.applied_to(settings or Settings())
        return FolderSettings(settings, error, frozenset(watched))


def _rule_names() -> RuleNames:
    return RuleNames(all_rules(), FAMILIES)
