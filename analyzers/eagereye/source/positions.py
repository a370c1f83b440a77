"""Places in text. Inside the library, lines and columns start at 0 and count code points."""

import io
from pathlib import Path
from typing import NamedTuple


class Span(NamedTuple):
    """A range of text whose end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Location(NamedTuple):
    """A span in a file. In a notebook, `cell` is `Cell.index` and lines count within the cell."""

    path: Path
    cell: int | None
    span: Span


class TextEdit(NamedTuple):
    location: Location
    text: str


def split_lines(text: str) -> list[str]:
    """Lines with their ends, broken only where Python and LSP break them: not at a form feed."""
    return list(io.StringIO(text, newline=""))
