"""Walking libcst trees. A `CSTVisitor` rebuilds every node it passes and is forty times slower."""

import dataclasses
from collections.abc import Iterator

import libcst as cst

_LAYOUT_FIELDS = frozenset(
    {
        *("lpar", "rpar", "lbracket", "rbracket", "lbrace", "rbrace"),
        *("comma", "semicolon", "colon", "first_colon", "second_colon", "dot", "equal"),
        *("header", "footer", "leading_lines", "lines_after_decorators", "separator"),
    }
)
_SOURCE_ORDER: dict[type[cst.CSTNode], tuple[str, ...]] = {
    cst.FunctionDef: ("decorators", "name", "type_parameters", "params", "returns", "body"),
    cst.ClassDef: ("decorators", "name", "type_parameters", "bases", "keywords", "body"),
    cst.Parameters: ("posonly_params", "params", "star_arg", "kwonly_params", "star_kwarg"),
    cst.Arg: ("keyword", "value"),
    cst.IfExp: ("body", "test", "orelse"),
    cst.MatchCase: ("pattern", "guard", "body"),
    cst.ExceptHandler: ("type", "name", "body"),
    cst.ExceptStarHandler: ("type", "name", "body"),
    cst.TypeAlias: ("name", "type_parameters", "value"),
    cst.Name: (),
    cst.SimpleString: (),
    cst.Integer: (),
    cst.Float: (),
}
_fields_of = dict(_SOURCE_ORDER)


def children(node: cst.CSTNode) -> list[cst.CSTNode]:
    """The nodes directly under `node`, in source order, without whitespace and punctuation."""
    fields = _fields_of.get(type(node))
    if fields is None:
        fields = _fields_of[type(node)] = tuple(
            field.name
            for field in dataclasses.fields(node)
            if field.name not in _LAYOUT_FIELDS and "whitespace" not in field.name
        )
    found: list[cst.CSTNode] = []
    for name in fields:
        value = getattr(node, name)
        if type(value) is tuple or type(value) is list:
            found += value
        elif value is not None and hasattr(value, "deep_clone"):  # `isinstance` is slow on an ABC.
            found.append(value)
    return found


def walk(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """`node` and all under it, parents first, in source order."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def dotted_name(expression: cst.CSTNode | None) -> str | None:
    """`a.b.c` for a chain of attributes on a name."""
    parts = []
    while type(expression) is cst.Attribute:
        parts.append(expression.attr.value)
        expression = expression.value
    if type(expression) is not cst.Name:
        return None
    return ".".join([expression.value, *reversed(parts)])


def final_name(node: cst.BaseExpression) -> str | None:
    """The `b` of `b` or of `anything.b`."""
    name = node.attr if isinstance(node, cst.Attribute) else node
    return name.value if isinstance(name, cst.Name) else None
