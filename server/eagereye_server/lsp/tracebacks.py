"""From a pasted error to the line to change."""

from pathlib import Path

from eagereye.explain import explain_error, read_traceback, rule_page, rule_summary
from eagereye.report import Diagnostic
from eagereye.source.document import SourceError
from eagereye.source.files import read_document
from eagereye_server.lsp.buffers import Buffers
from eagereye_server.lsp.checker import Checker


def explain_traceback(
    text: str, folder: Path, buffers: Buffers, checker: Checker
) -> dict[str, object]:
    """Looks in the files that the traceback names, relative to `folder`, then in the open ones."""
    traceback = read_traceback(text)
    paths = dict.fromkeys([*traceback.user_files(folder), *(buffer.path for buffer in buffers)])
    explanation = explain_error(
        traceback, [found for path in paths for found in _findings_in(path, buffers, checker)]
    )
    return {
        "rules": [
            {"name": rule.name, "summary": rule_summary(rule), "page": rule_page(rule)}
            for rule in explanation.rules
        ],
        "findings": [
            {
                "rule": diagnostic.rule,
                "message": diagnostic.message,
                "location": buffers.locate(diagnostic.location),
                # The cell of an open notebook has a URI of its own.
                "cell": None if buffers.at(diagnostic.location.path) else diagnostic.location.cell,
            }
            for diagnostic in explanation.diagnostics
        ],
    }


def _findings_in(path: Path, buffers: Buffers, checker: Checker) -> list[Diagnostic]:
    if buffer := buffers.at(path):
        return checker.report_on(buffer).diagnostics
    try:
        return checker.try_out(read_document(path)).diagnostics
    except SourceError:
        return []
    finally:
        checker.restore(path)
