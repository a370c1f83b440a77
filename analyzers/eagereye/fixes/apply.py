"""Applying edits to a document, and choosing the fixes that can be applied together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from eagereye.source.document import Cell, Document
from eagereye.source.positions import TextEdit, split_lines


def apply_edits(document: Document, edits: Iterable[TextEdit]) -> Document:
    """Edits in other files are passed over. Raises `ValueError` if two overlap."""
    by_cell: dict[int | None, list[TextEdit]] = {}
    for edit in edits:
        if edit.location.path == document.path:
            by_cell.setdefault(edit.location.cell, []).append(edit)
    cells = tuple(
        Cell(cell.index, _apply(cell.text, by_cell[cell.index])) if cell.index in by_cell else cell
        for cell in document.cells
    )
    return replace(document, cells=cells)


def compatible_edits(fixes: Iterable[Sequence[TextEdit]]) -> tuple[list[TextEdit], list[int]]:
    """The edits of each fix that clashes with none before it, and the indices of those fixes.

    An edit that several fixes ask for, such as an added import, is made once.
    """
    edits: dict[TextEdit, None] = {}
    by_line: dict[tuple[object, ...], list[TextEdit]] = {}
    whole_fixes: set[tuple[TextEdit, ...]] = set()
    taken = []
    for index, fix in enumerate(fixes):
        if tuple(fix) not in whole_fixes and any(
            _clash(edit, other)
            for edit in fix
            for line in _lines_of(edit)
            for other in by_line.get(line, ())
        ):
            continue
        taken.append(index)
        whole_fixes.add(tuple(fix))
        for edit in fix:
            if edit not in edits:
                edits[edit] = None
                for line in _lines_of(edit):
                    by_line.setdefault(line, []).append(edit)
    return list(edits), taken


def _apply(text: str, edits: list[TextEdit]) -> str:
    starts = [0, *accumulate(map(len, split_lines(text)))]

    def offset(line: int, column: int) -> int:
        return starts[min(line, len(starts) - 1)] + column

    parts = []
    position = 0
    for edit in sorted(edits, key=lambda each: each.location.span):
        span = edit.location.span
        start = offset(span.line, span.column)
        if start < position:
            raise ValueError(f"edits overlap on line {span.line + 1}")
        parts += [text[position:start], edit.text]
        position = offset(span.end_line, span.end_column)
    return "".join([*parts, text[position:]])


def _lines_of(edit: TextEdit) -> list[tuple[object, ...]]:
    path, cell, span = edit.location
    return [(path, cell, line) for line in range(span.line, span.end_line + 1)]


def _clash(edit: TextEdit, other: TextEdit) -> bool:
    if edit == other:
        # Two fixes that each close a bracket at one place need two brackets.
        return sum(map(edit.text.count, "([{")) != sum(map(edit.text.count, ")]}"))
    first, second = edit.location.span, other.location.span
    return first[:2] <= second[2:] and second[:2] <= first[2:]
