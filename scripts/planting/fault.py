"""One change to one module, and the rules that would be right to report it."""

import ast
from dataclasses import dataclass
from typing import NamedTuple

from scripts.planting.sites import Module


class Change(NamedTuple):
    node: ast.stmt | ast.expr
    text: str
    """What takes the node's place. Its later lines bring their own indentation."""


@dataclass(frozen=True)
class Fault:
    kind: str
    rules: tuple[str, ...]
    module: Module
    function: ast.FunctionDef
    changes: tuple[Change, ...]
    """The first is the faulty code."""

    @property
    def text(self) -> str:
        """The module with the fault in it. No line above the function moves."""
        lines = self.module.text.encode().splitlines(keepends=True)
        for node, text in sorted(self.changes, key=lambda change: -change.node.lineno):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            padding = "\n" * (last - first - text.count("\n")) * isinstance(node, ast.stmt)
            before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
            lines[first : last + 1] = [before + (text + padding).encode() + after]
        return b"".join(lines).decode()

    @property
    def original_lines(self) -> range:
        """Those of the function, counted from 1."""
        return range(self.function.lineno, (self.function.end_lineno or 0) + 1)

    @property
    def lines(self) -> range:
        added = self.text.count("\n") - self.module.text.count("\n")
        return range(self.original_lines.start, self.original_lines.stop + added)


def instead_of(statement: ast.stmt, *lines: str) -> Change:
    return Change(statement, ("\n" + " " * statement.col_offset).join(lines))


def after(statement: ast.stmt, *lines: str) -> Change:
    return instead_of(statement, ast.unparse(statement), *lines)
