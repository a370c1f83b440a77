"""Quick fixes, "ignore this here", and the safe fixes of a whole file."""

import dataclasses
from collections.abc import Iterable, Sequence

from lsprotocol import types

from eagereye.fixes.ignore import ignore_edit
from eagereye.fixing import fix_document
from eagereye.report import Diagnostic, Report
from eagereye.source.document import Document
from eagereye.source.positions import Span, TextEdit
from eagereye_server.lsp.buffers import Buffer, Buffers, View
from eagereye_server.lsp.checker import Checker
from eagereye_server.lsp.client import Client
from eagereye_server.lsp.diagnostics import to_lsp
from eagereye_server.lsp.text import Text

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.eagereye"
FIX_NOTEBOOK = "notebook.source.fixAll.eagereye"
KINDS = (QUICK_FIX, FIX_ALL, FIX_NOTEBOOK)

_FIX_ALL_TITLE = "Apply all safe eagereye fixes"

_Edits = dict[Text, list[types.TextEdit]]


class Actions:
    def __init__(self, client: Client, buffers: Buffers, checker: Checker) -> None:
        self._client = client
        self._buffers = buffers
        self._checker = checker

    def offer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """Fixing a whole file takes several analyses, so it is offered only when asked for."""
        view = self._buffers.view(params.text_document.uri)
        if view is None:
            return []
        only = params.context.only or [QUICK_FIX]
        actions = []
        if _is_wanted(QUICK_FIX, only):
            actions += self._quick_fixes(view, view.text.span_of(params.range))
        for kind, within in ((FIX_ALL, view), (FIX_NOTEBOOK, None)):
            if _is_wanted(kind, only) and (edit := self._safe_fixes(view.buffer, within)):
                actions.append(types.CodeAction(title=_FIX_ALL_TITLE, kind=kind, edit=edit))
        return actions

    def apply_safe_fixes(self, uri: str) -> bool:
        """Whether there were any."""
        buffer = self._buffers.named(uri)
        edit = self._safe_fixes(buffer, None) if buffer else None
        if edit:
            params = types.ApplyWorkspaceEditParams(edit, _FIX_ALL_TITLE)
            self._client.server.workspace_apply_edit(params)
        return edit is not None

    def _quick_fixes(self, view: View, span: Span) -> list[types.CodeAction]:
        document = view.buffer.snapshot()
        preferred, alternatives, ignores = [], [], []
        for diagnostic in _near(self._checker.report_on(view.buffer), view, span):
            fixes = [
                self._action(fix.title, fix.edits, diagnostic, is_preferred=rank == 0)
                for rank, fix in enumerate(diagnostic.build_fixes())
            ]
            preferred += fixes[:1]
            alternatives += fixes[1:]
            comment = ignore_edit(document, diagnostic.statement, diagnostic.rule)
            title = f"Ignore {diagnostic.rule} here"
            ignores.append(self._action(title, [comment], diagnostic, is_preferred=False))
        return _without_repeats([*preferred, *alternatives, *ignores])

    def _action(
        self, title: str, edits: Iterable[TextEdit], diagnostic: Diagnostic, *, is_preferred: bool
    ) -> types.CodeAction:
        by_text: _Edits = {}
        for edit in edits:
            text = self._buffers.text_at(edit.location)
            converted = types.TextEdit(text.range_of(edit.location.span), edit.text)
            by_text.setdefault(text, []).append(converted)
        return types.CodeAction(
            title=title,
            kind=QUICK_FIX,
            diagnostics=[to_lsp(diagnostic, self._buffers)],
            is_preferred=is_preferred,
            edit=self._workspace_edit(by_text),
        )

    def _safe_fixes(self, buffer: Buffer, within: View | None) -> types.WorkspaceEdit | None:
        """On save, an editor asks for each cell, so that answer holds only the cell's own fixes."""

        def analyze(document: Document) -> Report:
            report = self._checker.try_out(document)
            found = [d for d in report.diagnostics if not within or within.holds(d.location)]
            return dataclasses.replace(report, diagnostics=found)

        diagnostics = self._checker.report_on(buffer).diagnostics
        if not any(not within or within.holds(each.location) for each in diagnostics):
            return None
        try:
            fixed = fix_document(buffer.snapshot(), analyze)
        finally:
            self._checker.restore(buffer.path)
        for problem in fixed.problems:
            self._client.log_error(f"{buffer.label}: {problem}")
        edits = {
            text: text.edits_to(cell.text)
            for text, cell in zip(buffer.texts.values(), fixed.document.cells, strict=True)
            if text.source != cell.text
        }
        return self._workspace_edit(edits) if edits else None

    def _workspace_edit(self, edits: _Edits) -> types.WorkspaceEdit:
        # Neovim declares only the second, which by the specification implies the first.
        if not (
            self._client.supports("workspace.workspace_edit.document_changes")
            or self._client.supports("workspace.workspace_edit.resource_operations")
        ):
            return types.WorkspaceEdit(changes={text.uri: each for text, each in edits.items()})
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(
                    types.OptionalVersionedTextDocumentIdentifier(text.uri, text.version), each
                )
                for text, each in edits.items()
            ]
        )


def _is_wanted(kind: str, only: Sequence[str]) -> bool:
    return any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)


def _near(report: Report, view: View, span: Span) -> list[Diagnostic]:
    """The findings that the cursor or selection touches, or else those on its lines."""
    on_lines = [
        diagnostic
        for diagnostic in report.diagnostics
        if view.holds(diagnostic.location)
        and diagnostic.location.span.line <= span.end_line
        and span.line <= diagnostic.location.span.end_line
    ]
    touched = [
        diagnostic
        for diagnostic in on_lines
        if diagnostic.location.span[:2] <= span[2:] and span[:2] <= diagnostic.location.span[2:]
    ]
    return touched or on_lines


def _without_repeats(actions: Iterable[types.CodeAction]) -> list[types.CodeAction]:
    """Many findings can share one fix, such as moving the file to `compat.v1`."""
    by_title: dict[str, list[types.CodeAction]] = {}
    unique = []
    for action in actions:
        namesakes = by_title.setdefault(action.title, [])
        if twin := next((other for other in namesakes if other.edit == action.edit), None):
            twin.diagnostics = [*(twin.diagnostics or ()), *(action.diagnostics or ())]
        else:
            namesakes.append(action)
            unique.append(action)
    return unique
