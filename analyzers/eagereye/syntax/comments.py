"""Real comments and strings, told apart without parsing, in text whose lines end with `\\n`."""

import re
from collections.abc import Iterator

from eagereye.syntax.strings import string_end

_START = re.compile(r"""['"]|\#.*""")


def comments_and_strings(text: str) -> Iterator[tuple[int, int]]:
    """The range of each, in order. A string's range leaves out its prefix."""
    position = 0
    while match := _START.search(text, position):
        end = match.end() if match.group()[0] == "#" else string_end(text, match.start())
        if end is not None:
            yield match.start(), end
        position = end or match.end()


def comments(text: str) -> list[tuple[int, str]]:
    """The offset and text of each comment."""
    if "#" not in text:
        return []
    return [
        (start, text[start:end]) for start, end in comments_and_strings(text) if text[start] == "#"
    ]


def lines_inside_strings(text: str) -> set[int]:
    """The lines that start inside a string, whose indentation is part of its value."""
    inside: set[int] = set()
    line = position = 0
    for start, end in comments_and_strings(text):
        first = line + text.count("\n", position, start)
        line, position = first + text.count("\n", start, end), end
        inside.update(range(first + 1, line + 1))
    return inside


def without_prose(text: str) -> str:
    """`text` without its comments, and without the strings that can hold no field."""
    code = []
    position = 0
    for start, end in comments_and_strings(text):
        prefix = text[max(start - 2, 0) : start].lower()
        may_hold_code = text[start] != "#" and prefix.endswith(("f", "fr", "t", "tr"))
        code.append(text[position : end if may_hold_code else start])
        position = end
    return " ".join([*code, text[position:]])
