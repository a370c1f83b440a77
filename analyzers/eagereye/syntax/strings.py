"""Where a string literal ends, in text whose lines end with `\\n`."""

import re

_MAX_NESTING = 16  # Of fields within fields. It bounds the search for the end of an open string.

_PLAIN_BODY = {
    "'": re.compile(r"(?:[^'\\\n]++|\\.)*+'", re.DOTALL),
    '"': re.compile(r'(?:[^"\\\n]++|\\.)*+"', re.DOTALL),
    "'''": re.compile(r"(?:[^'\\]++|\\.|'(?!''))*+'''", re.DOTALL),
    '"""': re.compile(r'(?:[^"\\]++|\\.|"(?!""))*+"""', re.DOTALL),
}
_FORMAT_PREFIX = re.compile(r"(?<!\w)(?:[ft]r?|r[ft])\Z", re.IGNORECASE)
_IN_LITERAL = re.compile(r"""\\[^{}]|\{\{|[{'"\n]""")
_IN_FIELD = re.compile(r"""\#.*|[()\[\]{}:'"\n]""")
_IN_FORMAT_SPEC = re.compile(r"[{}\n]")

STATEMENT_KEYWORD = re.compile(
    r"[ \t\f]*(?:def|class|return|import|while|try|with|pass|raise|del|global|nonlocal|assert"
    r"|break|continue|elif|except|finally|async[ \t]+(?:def|with))\b"
)
"""The start of a line that cannot be inside brackets."""


def quote_at(text: str, start: int) -> str:
    triple = text[start] * 3
    return triple if text.startswith(triple, start) else text[start]


def string_end(
    text: str, start: int, fields: list[tuple[int, int]] | None = None, nesting: int = 0
) -> int | None:
    """The offset after the string whose opening quote is at `start`; `None` if it is not closed.

    The ranges of an f-string's replacement fields are added to `fields`.
    """
    quote = quote_at(text, start)
    position = start + len(quote)
    if not _FORMAT_PREFIX.search(text, max(start - 2, 0), start):
        body = _PLAIN_BODY[quote].match(text, position)
        return body.end() if body else None
    while match := _IN_LITERAL.search(text, position):
        position = match.end()
        if text.startswith(quote, match.start()):
            return match.start() + len(quote)
        if match.group() == "\n" and len(quote) == 1:
            break
        if match.group() == "{":
            end = _field_end(text, position, nesting + 1)
            if end is None:
                break
            if fields is not None:
                fields.append((position, end))
            position = end
    return None


def _field_end(text: str, position: int, nesting: int) -> int | None:
    """Since Python 3.12 a field may hold any expression: the same quotes, comments, new lines."""
    if nesting > _MAX_NESTING:
        return None
    depth = 0
    while match := _IN_FIELD.search(text, position):
        token, position = match.group(), match.end()
        if token in "([{":
            depth += 1
        elif token in ")]}":
            if depth == 0:
                return position if token == "}" else None
            depth -= 1
        elif token in "'\"":
            end = string_end(text, match.start(), None, nesting)
            if end is None:
                return None
            position = end
        elif token == ":" and depth == 0:
            return _format_spec_end(text, position, nesting)
        elif token == "\n" and STATEMENT_KEYWORD.match(text, position):
            return None
    return None


def _format_spec_end(text: str, position: int, nesting: int) -> int | None:
    while (match := _IN_FORMAT_SPEC.search(text, position)) and match.group() != "\n":
        if match.group() == "}":
            return match.end()
        end = _field_end(text, match.end(), nesting + 1)
        if end is None:
            return None
        position = end
    return None
