"""Filling in a template with pieces of the user's code, adding the parentheses that they need."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import libcst as cst

from eagereye.fixes.indentation import leading_space, reindent
from eagereye.fixes.precedence import Precedence, lowest_allowed, precedence_of
from eagereye.source.positions import Location
from eagereye.syntax import stubs
from eagereye.syntax.lines import LineScanner
from eagereye.syntax.nodes import children, walk
from eagereye.syntax.sites import Site

Value = Site | str | Sequence[Site | str]
"""A sequence is joined with commas."""

_PLACEHOLDER = re.compile(r"\{([^\W\d][\w.]*)\}")
_HOLE = re.compile(r"(_hole_\d+_)")


class Part(NamedTuple):
    text: str
    source: Location | None = None
    """Where this very text is now, so that it can be left in place."""


class Filled(NamedTuple):
    parts: list[Part]
    precedence: Precedence
    """Of the whole, if it is an expression."""
    is_compound: bool

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


def fill(
    template: str, values: Mapping[str, Value], indentation: str, spell: Callable[[str], str]
) -> Filled:
    """Lines after the first are indented by `indentation`; `spell` gives a dotted placeholder."""
    holes: dict[str, Site | str] = {}

    def dig(placeholder: re.Match[str]) -> str:
        name = placeholder.group(1)
        if name not in values:
            return spell(name) if "." in name else placeholder.group()
        value = values[name]
        items = [value] if isinstance(value, Site | str) else value
        dug = {f"_hole_{len(holes) + index}_": item for index, item in enumerate(items)}
        holes.update(dug)
        return ", ".join(dug)

    skeleton = _PLACEHOLDER.sub(dig, template)
    module = stubs.parse(skeleton + "\n") or stubs.parse(skeleton + " pass\n")
    lowest = _lowest_allowed_in(module)
    parts: list[Part] = []
    line_indentation = indentation
    for piece in _HOLE.split(reindent(skeleton, "", indentation)):
        if piece in holes:
            parts += _place(holes[piece], lowest.get(piece, 0), line_indentation)
        else:
            parts.append(Part(piece))
            if "\n" in piece:
                line_indentation = leading_space(piece.rpartition("\n")[2])
    whole = holes.get(skeleton, skeleton)
    is_compound = module is not None and any(
        isinstance(statement, cst.BaseCompoundStatement) for statement in module.body
    )
    return Filled(parts, _precedence(whole), is_compound)


def breaks_line(code: str) -> bool:
    """Whether it goes on to another line outside its own brackets."""
    return "\n" in code and len(list(LineScanner(code))) > 1


def _precedence(value: Site | str) -> Precedence:
    if isinstance(value, Site):
        return precedence_of(value.node)
    module = stubs.parse(value + "\n")
    match module and module.body:
        case [cst.SimpleStatementLine(body=[cst.Expr(value=expression)])] if not expression.lpar:
            return precedence_of(expression)
    return Precedence.ATOM


def _lowest_allowed_in(module: cst.Module | None) -> dict[str, int]:
    lowest: dict[str, int] = {}
    for parent in walk(module) if module else ():
        for node in children(parent):
            if isinstance(node, cst.Name) and node.value not in lowest:
                lowest[node.value] = 0 if node.lpar else lowest_allowed(node, parent)
        match parent:
            case cst.Call(args=[cst.Arg(value=cst.Name(value=name), keyword=None, star="")]):
                lowest[name] = -1  # A sole argument may be a bare generator, but no bare tuple.
            case cst.Module(
                body=[cst.SimpleStatementLine(body=[cst.Expr(value=cst.Name() as one)])]
            ):
                lowest[one.value] = 0  # The template is only this: its surroundings decide.
    return lowest


def _place(value: Site | str, lowest: int, indentation: str) -> list[Part]:
    precedence = _precedence(value)
    is_sole_argument = lowest < 0
    if is_sole_argument:
        lowest = 0 if precedence is Precedence.GENERATOR else Precedence.LAMBDA
    if isinstance(value, str):
        part = Part(reindent(value, "", indentation))
        return [Part("("), part, Part(")")] if precedence < lowest else [part]
    is_expression = isinstance(value.node, cst.BaseExpression)
    needs_parentheses = is_expression and (
        precedence < lowest or (lowest > 0 and not is_sole_argument and breaks_line(value.text))
    )
    text, location = value.text, value.location
    outer_text = value.outer_text
    if outer_text != text and (
        needs_parentheses or not is_expression or outer_text.count("#") > text.count("#")
    ):
        text, location, needs_parentheses = outer_text, value.outer_location, False
    moved = reindent(text, value.indentation, indentation)
    part = Part(moved, location if moved == text else None)
    return [Part("("), part, Part(")")] if needs_parentheses else [part]
