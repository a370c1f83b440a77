"""The editor's own settings, which may differ between workspace folders."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eagereye.project import Overrides, Projects
from eagereye.source.settings import SettingsError
from eagereye_server.lsp.buffers import path_of
from eagereye_server.lsp.client import Client

_ORIGIN = "the editor's settings"


@dataclass(frozen=True, slots=True)
class FolderPreferences:
    projects: Projects
    shows_hints: bool


class Preferences:
    """Clients send settings at the start, push them or answer for them; the later way wins."""

    def __init__(
        self, client: Client, folder_uris: Sequence[str], on_change: Callable[[], None]
    ) -> None:
        self._client = client
        self._folder_uris = list(folder_uris)
        self._on_change = on_change
        self._sent: Mapping[str, Any] = {}
        self._elsewhere = FolderPreferences(Projects(), shows_hints=True)
        self._by_folder: dict[Path, FolderPreferences] = {}

    def of(self, path: Path) -> FolderPreferences:
        """Those of the innermost workspace folder that holds the file."""
        folder = self.folder_of(path)
        return self._by_folder[folder] if folder else self._elsewhere

    def folder_of(self, path: Path) -> Path | None:
        return next((folder for folder in self._by_folder if path.is_relative_to(folder)), None)

    def update(self, sent: object) -> None:
        """`sent` may hold an `eagereye` section; otherwise it is only a cue to ask again."""
        if isinstance(sent, dict) and isinstance(sent.get("eagereye"), dict):
            self._sent = sent["eagereye"]
        scopes = [None, *self._folder_uris]
        self._client.ask_for_settings(
            scopes, lambda answers: self._adopt(scopes, dict(zip(scopes, answers, strict=False)))
        )

    def change_folders(self, added: Sequence[str], removed: Sequence[str]) -> None:
        self._folder_uris = [uri for uri in self._folder_uris if uri not in removed] + list(added)
        self.update(None)

    def forget_disk(self) -> None:
        for preferences in (self._elsewhere, *self._by_folder.values()):
            preferences.projects.forget()

    def _adopt(self, scopes: Sequence[str | None], answers: Mapping[str | None, object]) -> None:
        folders = {folder: uri for uri in scopes if uri and (folder := path_of(uri))}
        self._elsewhere = self._read(answers.get(None), next(iter(folders), Path()))
        self._by_folder = {
            folder: self._read(answers.get(folders[folder]), folder)
            for folder in sorted(folders, key=lambda folder: -len(folder.parts))
        }
        self._on_change()

    def _read(self, answer: object, folder: Path) -> FolderPreferences:
        values = {**self._sent, **(answer if isinstance(answer, dict) else {})}
        try:
            overrides = Overrides.parse(
                _ORIGIN,
                tensorflow_version=values.get("tensorflowVersion"),
                keras_version=values.get("kerasVersion"),
                python=_environment(values.get("python"), folder),
                select=values.get("select"),
                ignore=values.get("ignore"),
            )
        except SettingsError as error:
            self._client.warn_once(str(error))
            overrides = Overrides()
        return FolderPreferences(Projects(overrides), values.get("inlayHints") is not False)


def _environment(value: object, folder: Path) -> Path | None:
    if not value:
        return None
    if not isinstance(value, str):
        raise SettingsError(f"{_ORIGIN}: `python` must be a path")
    return folder / os.path.expanduser(value.replace("${workspaceFolder}", str(folder)))
