"""Fixes that make the two sides of a tensor `if` agree."""

import libcst as cst

from eagereye.rule import BranchJoin, Editor, Facts, Fix, Kind, Place, Return, Site, Value, blocks


def _unchanged(expression: cst.BaseExpression | None) -> str | None:
    """The `x` of `x / 255.0`: what the value would be had nothing been done to it."""
    while isinstance(expression, cst.BinaryOperation):
        expression = expression.left
        if isinstance(expression, cst.Name):
            return expression.value
    return None


def default_fix(join: BranchJoin, name: str, facts: Facts) -> list[Fix]:
    source = next((each.source for each in facts.writes(Place(join.scope, name))), None)
    value = source and isinstance(source.node, cst.BaseExpression) and _unchanged(source.node)
    is_elif = join.statement.parent is not None and isinstance(join.statement.parent.node, cst.If)
    if not value or value in join.before or is_elif:
        return []
    return [
        Fix.unsafe(
            f"Start with `{name} = {value}`",
            Editor.insert_before,
            join.statement,
            f"{name} = {value}",
        )
    ]


def _converted(value: Value) -> tuple[Value, ...]:
    """The `0` of `tf.constant(0)`."""
    step = value.step
    is_bare = step and step.name == "tf.constant" and len(getattr(step.site.node, "args", ())) == 1
    return step.inputs if step and is_bare else ()


def float_fix(*values: Value) -> list[Fix]:
    given = [part for each in values for part in (each, *_converted(each))]
    literals = [each.origin for each in given if each.must_be(Kind.INTEGER) and each.origin]
    return [
        Fix.unsafe(f"Write `{site.text}.0`", Editor.replace, site, f"{site.text}.0")
        for site in literals
        if isinstance(site.node, cst.Integer) and site.text.isdigit()
    ]


def return_fix(join: BranchJoin, only: Return) -> list[Fix]:
    node, function = only.site.node, join.statement.enclosing(cst.FunctionDef)
    if (
        not isinstance(node, cst.Return)
        or function is None
        or join.statement not in blocks.body_of(function)
    ):
        return []
    if node.value is None:
        return [Fix.unsafe("Invert the test instead of returning", invert, join, function)]
    value = _unchanged(node.value)
    if value is None or value in join.before:
        return []
    return [
        Fix.unsafe(f"Otherwise return `{value}`", Editor.insert_last, function, f"return {value}")
    ]


def invert(editor: Editor, join: BranchJoin, function: Site) -> None:
    body = blocks.body_of(function)
    rest = body[body.index(join.statement) + 1 :]
    if (
        not rest
        or len(blocks.body_of(join.statement)) > 1
        or getattr(join.statement.node, "orelse", None)
    ):
        raise editor.decline("the branch does more than return")
    editor.delete(join.statement)
    editor.wrap_in_block([rest[0], rest[-1]], "if not {test}:", test=join.site)
