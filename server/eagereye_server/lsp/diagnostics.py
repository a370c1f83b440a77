"""Sends findings, and the release they were judged by, to the editor."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lsprotocol import types

from eagereye.project import Configuration
from eagereye.report import Diagnostic
from eagereye.source.severity import Severity
from eagereye_server.lsp.buffers import Buffer, Buffers
from eagereye_server.lsp.client import Client

STATUS = "eagereye/status"

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFORMATION: types.DiagnosticSeverity.Information,
}

_Published = tuple[int | None, list[types.Diagnostic]]


def to_lsp(diagnostic: Diagnostic, buffers: Buffers) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(buffers.locate(note.location), note.message)
        for note in diagnostic.related
    ]
    return types.Diagnostic(
        range=buffers.locate(diagnostic.location).range,
        message=diagnostic.message,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.rule,
        source="eagereye",
        related_information=related or None,
    )


class Publisher:
    def __init__(self, client: Client, buffers: Buffers) -> None:
        self._client = client
        self._buffers = buffers
        self._published: dict[Path, dict[str, _Published]] = {}
        self._statuses: dict[Path, Mapping[str, object]] = {}

    def publish(self, buffer: Buffer, diagnostics: Sequence[Diagnostic]) -> None:
        """A file is always sent. Of a notebook, only the cells with a new version or findings."""
        by_cell: dict[int | None, list[types.Diagnostic]] = {cell: [] for cell in buffer.texts}
        for diagnostic in diagnostics:
            by_cell[diagnostic.location.cell].append(to_lsp(diagnostic, self._buffers))
        now = {text.uri: (text.version, by_cell[cell]) for cell, text in buffer.texts.items()}
        before = self._published.get(buffer.path, {})
        self._published[buffer.path] = now
        for uri, published in now.items():
            if buffer.cell_uris is None or before.get(uri) != published:
                self._send(uri, *published)
        for uri in before.keys() - now.keys():
            self._send(uri, None, [])

    def clear(self, buffer: Buffer) -> None:
        self._statuses.pop(buffer.path, None)
        for uri in self._published.pop(buffer.path, {}):
            self._send(uri, None, [])

    def announce(self, buffer: Buffer, configuration: Configuration) -> None:
        """Say which release is assumed and what is wrong with the settings, when that is news."""
        if configuration.error:
            self._client.warn_once(configuration.error)
        for problem in configuration.assumption.problems:
            self._client.log_once(problem, types.MessageType.Warning)
        status = {
            "uri": buffer.uri,
            "tensorflow": "{}.{}".format(*configuration.target.tensorflow),
            "keras": "{}.{}".format(*configuration.target.keras),
            "origin": configuration.origin,
            "problems": list(configuration.assumption.problems),
        }
        if self._statuses.get(buffer.path) != status:
            self._statuses[buffer.path] = status
            self._client.server.protocol.notify(STATUS, status)
            self._client.log(
                f"{buffer.label}: assuming TensorFlow {status['tensorflow']} "
                f"and Keras {status['keras']}, from {configuration.origin}"
            )

    def _send(self, uri: str, version: int | None, diagnostics: list[types.Diagnostic]) -> None:
        self._client.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri=uri, diagnostics=diagnostics, version=version)
        )
