"""`# eagereye: ignore` and `# eagereye: ignore-file` comments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from eagereye.source.document import Document
from eagereye.source.positions import Location, Span
from eagereye.syntax.chunks import Chunk
from eagereye.syntax.comments import comments
from eagereye.syntax.lines import normalize_line_ends
from eagereye.syntax.magics import holds_python

MARKER = "eagereye:"

# Every rule's name has a hyphen, which tells a further name from the first word of a reason.
_RULE = r"\w+(?:-\w+)+"
DIRECTIVE = re.compile(
    rf"\#[ \t]*{MARKER}[ \t]*ignore(?P<file>-file)?(?![\w-])"
    r"(?:[ \t]*\[(?P<bracketed>[^\]\n]*)\]"
    rf"|[ \t]*\((?P<parenthesized>[ \t]*{_RULE}(?:[ \t,]+{_RULE})*[ \t]*)\)"
    rf"|(?:[ \t]*[=:][ \t]*(?={_RULE})|[ \t]+)(?P<bare>\w[\w-]*(?:[ \t,]+{_RULE})*))?"
)


@dataclass(frozen=True, slots=True)
class Suppression:
    location: Location
    rules: tuple[str, ...]
    """Empty for every rule."""
    is_for_file: bool
    is_alone: bool
    """No code shares its line."""

    def covers(self, rule: str) -> bool:
        return not self.rules or rule in self.rules


class Suppressions:
    def __init__(self, document: Document, chunks: Iterable[Chunk]) -> None:
        self.all: tuple[Suppression, ...] = tuple(_find(document, chunks))
        self._for_file = [each for each in self.all if each.is_for_file]
        self._by_line: dict[tuple[int | None, int], list[Suppression]] = {}
        for each in self.all:
            if not each.is_for_file:
                place = (each.location.cell, each.location.span.line)
                self._by_line.setdefault(place, []).append(each)

    def silences(self, rule: str, statement: Location) -> Suppression | None:
        """A comment on the statement's lines, alone on the line above it, or for the whole file."""
        if not self.all:
            return None
        first, last = statement.span.line, statement.span.end_line
        for line in range(first - 1, last + 1):
            for each in self._by_line.get((statement.cell, line), ()):
                if each.covers(rule) and (line >= first or each.is_alone):
                    return each
        return next((each for each in self._for_file if each.covers(rule)), None)


def rules_named(directive: re.Match[str]) -> tuple[str, ...]:
    names = directive["bracketed"] or directive["parenthesized"] or directive["bare"] or ""
    return tuple(names.replace(",", " ").split())


def _find(document: Document, chunks: Iterable[Chunk]) -> Iterator[Suppression]:
    marked = [cell for cell in document.cells if MARKER in cell.text]
    if not marked:
        return
    # Each chunk is read alone, so that a string left open in one hides no comment in another.
    in_strings = {
        (chunk.cell, chunk.line + line, column)
        for chunk in chunks
        if MARKER in chunk.text
        for line, column in _directives_in_strings(chunk.text)
    }
    for cell in marked:
        text = normalize_line_ends(cell.text)
        if document.is_notebook and not holds_python(text):
            continue
        for directive, line, column in _directives(text):
            if (cell.index, line, column) not in in_strings:
                span = Span(line, column, line, column + len(directive.group()))
                start = directive.start()
                yield Suppression(
                    Location(document.path, cell.index, span),
                    rules_named(directive),
                    is_for_file=directive["file"] is not None,
                    is_alone=text[start - column : start + 1].lstrip().startswith("#"),
                )


def _directives(text: str) -> Iterator[tuple[re.Match[str], int, int]]:
    line = position = 0
    for directive in DIRECTIVE.finditer(text):
        line += text.count("\n", position, directive.start())
        position = directive.start()
        yield directive, line, position - text.rfind("\n", 0, position) - 1


def _directives_in_strings(text: str) -> Iterator[tuple[int, int]]:
    real = {
        start + directive.start()
        for start, comment in comments(text)
        for directive in DIRECTIVE.finditer(comment)
    }
    for directive, line, column in _directives(text):
        if directive.start() not in real:
            yield line, column
