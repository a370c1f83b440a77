"""The lines that one fix removes and adds, found without comparing whole files."""

import difflib
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from eagereye.source.positions import Location, TextEdit, split_lines


class ChangedLine(NamedTuple):
    cell: int | None
    number: int
    """From 1: in the old text for a removed line, in the new for an added one."""
    sign: str
    text: str


def changed_lines(
    edits: Iterable[TextEdit], lines_at: Callable[[Location], list[str]]
) -> list[ChangedLine]:
    changes: list[ChangedLine] = []
    ordered = sorted(edits, key=lambda edit: (edit.location.cell or 0, edit.location.span))
    for cell, in_cell in itertools.groupby(ordered, key=lambda edit: edit.location.cell):
        growth = 0
        for cluster in _clusters(in_cell):
            first, last = cluster[0].location.span.line, cluster[-1].location.span.end_line
            old = lines_at(cluster[0].location)[first : last + 1]
            new = _splice(old, first, cluster)
            matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
            for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
                if kind == "equal":
                    continue
                for index in range(old_start, old_end):
                    changes.append(ChangedLine(cell, first + index + 1, "-", old[index]))
                for index in range(new_start, new_end):
                    changes.append(ChangedLine(cell, first + growth + index + 1, "+", new[index]))
            growth += len(new) - len(old)
    return changes


def _clusters(edits: Iterable[TextEdit]) -> Iterator[list[TextEdit]]:
    """Runs of edits that share lines."""
    cluster: list[TextEdit] = []
    for edit in edits:
        if cluster and edit.location.span.line > cluster[-1].location.span.end_line:
            yield cluster
            cluster = []
        cluster.append(edit)
    yield cluster


def _splice(lines: list[str], first: int, edits: list[TextEdit]) -> list[str]:
    text = "".join(lines)
    starts = [0, *itertools.accumulate(map(len, lines)), len(text)]
    for (_, _, span), replacement in reversed(edits):
        start = starts[span.line - first] + span.column
        end = starts[span.end_line - first] + span.end_column
        text = text[:start] + replacement + text[end:]
    return split_lines(text)
