"""Shifting code sideways without changing what it means."""

import re

from eagereye.syntax.comments import lines_inside_strings

_FIRST_INDENTED_BLOCK = re.compile(r"^([ \t]*)\w.*:[ \t]*\n(?:[ \t]*\n)*\1([ \t]+)\S", re.MULTILINE)
_TEMPLATE_LEVELS = re.compile(r"^(?:    )+", re.MULTILINE)


def leading_space(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def indentation_unit(*texts: str) -> str:
    """One level of indentation, in the first text that has a block."""
    blocks = (_FIRST_INDENTED_BLOCK.search(text) for text in texts)
    return next((block.group(2) for block in blocks if block), "    ")


def in_unit(template: str, unit: str) -> str:
    """A template, written with four spaces to a level, in the file's own unit."""
    return _TEMPLATE_LEVELS.sub(lambda levels: unit * (len(levels.group()) // 4), template)


def reindent(code: str, old: str, new: str, first_line: bool = False) -> str:
    """Put `new` for `old` at the start of each line that is not blank or part of a string."""
    if old == new:
        return code
    kept = lines_inside_strings(code) | (set() if first_line else {0})
    return "\n".join(
        new + line.removeprefix(old)
        if number not in kept and line.strip() and line.startswith(old)
        else line
        for number, line in enumerate(code.split("\n"))
    )
