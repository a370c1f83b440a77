"""What is refused before libcst sees it: its parser recurses, and overflowing kills the process."""

import re
from collections.abc import Sequence

from eagereye.source.document import Document, SourceError
from eagereye.source.files import MAX_CODE_SIZE
from eagereye.syntax.strings import string_end

MAX_BRACKET_DEPTH = 100
MAX_BLOCK_DEPTH = 90
MAX_OPERATIONS = 500  # Python 3.12 stops libcst at about 750 levels, however large the stack.
MAX_ELIFS = 500

_OPERATION = re.compile(
    r"""\#.*|\b\d[\d_]*\.|\*\*|//|<<|>>|[-+*/%@&|^~<>.,;:()\[\]{}'"]"""
    r"|(?<![^\W\d])(?:and|or|not|if|for|in|is|await|yield|lambda)\b"
)


class LimitError(SourceError):
    """Code is past a limit at `offset` of the text that was scanned."""

    def __init__(self, what: str, limit: int, offset: int) -> None:
        super().__init__(f"more than {limit:,} {what}")
        self.offset = offset


def check_document(document: Document) -> None:
    if sum(len(cell.text) for cell in document.cells) > MAX_CODE_SIZE:
        raise SourceError(f"too large to analyse: more than {MAX_CODE_SIZE:,} characters of code")
    if any("\0" in cell.text for cell in document.cells):
        raise SourceError("holds binary data (a null character), not Python source")


def check_blocks(widths: Sequence[int], elif_count: int, offset: int) -> None:
    """Check one statement, given the indentation of each of its logical lines."""
    if elif_count > MAX_ELIFS:
        raise LimitError("`elif` branches in one statement or function", MAX_ELIFS, offset)
    if len(widths) <= MAX_BLOCK_DEPTH:
        return
    levels: list[int] = []
    for width in widths:
        while levels and levels[-1] >= width:
            levels.pop()
        levels.append(width)
        if len(levels) > MAX_BLOCK_DEPTH + 1:
            raise LimitError("nested blocks", MAX_BLOCK_DEPTH, offset)


def check_expressions(text: str, start: int, end: int) -> None:
    """Check how deep the tree of a logical line can be. Items between commas do not add up."""
    if end - start > MAX_BRACKET_DEPTH:
        _depth(text, start, end, 0)


def _depth(text: str, position: int, end: int, brackets: int) -> tuple[int, int]:
    """The depth of what comes before the next closing bracket, and where that bracket ends."""
    if brackets > MAX_BRACKET_DEPTH:
        raise LimitError("nested brackets", MAX_BRACKET_DEPTH, position)
    deepest = operations = inner = 0
    open_lambdas = 0
    while match := _OPERATION.search(text, position, end):
        token, position = match.group(), match.end()
        if token in ")]}":
            break
        if token in ",;":
            if not open_lambdas:  # The commas between its parameters do not end a lambda.
                operations = inner = 0
            continue
        if token == ":":
            open_lambdas = max(open_lambdas - 1, 0)
            continue
        if token[0] == "#" or token[0].isdigit():
            continue
        if token in "([{":
            depth, position = _depth(text, position, end, brackets + 1)
            inner = max(inner, depth)
        elif token in "'\"":
            fields: list[tuple[int, int]] = []
            position = string_end(text, match.start(), fields) or position
            for field in fields:
                inner = max(inner, _depth(text, *field, brackets + 1)[0])
        elif token == "lambda":
            open_lambdas += 1
        operations += 1
        deepest = max(deepest, operations + inner)
        if deepest > MAX_OPERATIONS:
            raise LimitError("operations in one expression", MAX_OPERATIONS, position)
    return deepest, position
