"""Where to type in a file, and the edits that typing makes."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from scripts.benchmark.connection import Message

STATEMENT = "total = tf.reduce_sum(tf.square(inputs), axis=-1)"


class Place(NamedTuple):
    """The start of the statement above which a new one is typed."""

    line: int
    column: int


def middles_of_methods(source: str) -> list[Place]:
    """The middle statement of each method that has five or more, the most central first."""
    methods = [
        method
        for owner in ast.parse(source).body
        if isinstance(owner, ast.ClassDef)
        for method in owner.body
        if isinstance(method, ast.FunctionDef) and len(method.body) >= 5
        if method.name != "__init__"
    ]
    middle = source.count("\n") // 2
    methods.sort(key=lambda method: abs(method.lineno - middle))
    return [_place_of(method.body[len(method.body) // 2]) for method in methods]


def middle_of_top_level(source: str) -> Place:
    middle = source.count("\n") // 2
    return min(map(_place_of, ast.parse(source).body), key=lambda place: abs(place.line - middle))


def keys(place: Place, statement: str = STATEMENT) -> Iterator[Message]:
    """Opens a line, types the statement, and deletes the line. Brackets do not close themselves."""
    line, column = place
    yield _change(line, 0, line, 0, " " * column + "\n")
    for offset, key in enumerate(statement):
        yield _change(line, column + offset, line, column + offset, key)
    yield _change(line, 0, line + 1, 0, "")


def _place_of(statement: ast.stmt) -> Place:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return Place(first - 1, statement.col_offset)


def _change(line: int, column: int, end_line: int, end_column: int, text: str) -> Message:
    start, end = {"line": line, "character": column}, {"line": end_line, "character": end_column}
    return {"range": {"start": start, "end": end}, "text": text}
