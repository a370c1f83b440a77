"""Whether a function of two arguments evidently gives the same when they change places."""

from collections import Counter
from collections.abc import Hashable

import libcst as cst

from eagereye.rule import Function, blocks, children, dotted_name

_IGNORE_SIGN = frozenset({"square", "abs", "absolute", "norm", "cosh"})
_COMMUTE = frozenset(
    {
        *("add", "multiply", "maximum", "minimum", "squared_difference", "huber", "log_cosh"),
        *("mse", "MSE", "mae", "MAE", "mean_squared_error", "mean_absolute_error", "ssim"),
        *("cosine_similarity", "equal"),
    }
)

Forms = dict[str, Hashable]


def is_symmetric(function: Function, first: str, second: str) -> bool:
    straight = _result(function, {first: 1, second: 2})
    return straight is not None and straight == _result(function, {first: 2, second: 1})


def _result(function: Function, names: Forms) -> Hashable:
    if isinstance(function.node, cst.Lambda):
        return _form(function.node.body, names)
    for statement in blocks.body_of(function.site):
        node = statement.node
        if isinstance(node, cst.Return) and node.value:
            return _form(node.value, names)
        if isinstance(node, cst.Assign) and isinstance(target := node.targets[0].target, cst.Name):
            names[target.value] = _form(node.value, names)
        elif not isinstance(node, cst.Expr):
            break
    return None


def _form(node: cst.CSTNode, names: Forms) -> Hashable:
    """Equal for expressions that differ only in the order of operands that commute."""
    if isinstance(node, cst.Name):
        return names.get(node.value, node.value)
    if isinstance(node, cst.BinaryOperation):
        left, right = _form(node.left, names), _form(node.right, names)
        if isinstance(node.operator, cst.Add | cst.Multiply):
            return _unordered(type(node.operator), [left, right])
        is_squared = isinstance(node.operator, cst.Power) and right == ("Integer", "2")
        return type(node.operator), _unsigned(left) if is_squared else left, right
    if isinstance(node, cst.Call):
        name = (dotted_name(node.func) or "").rpartition(".")[2]
        operands = [_form(each.value, names) for each in node.args]
        if name in _IGNORE_SIGN:
            return name, *map(_unsigned, operands)
        if name in _COMMUTE:
            return _unordered(name, operands)
        return _form(node.func, names), *operands
    if isinstance(node, cst.BaseNumber | cst.SimpleString):
        return type(node).__name__, getattr(node, "value", None)
    return type(node), *(_form(each, names) for each in children(node))


def _unordered(operator: Hashable, operands: list[Hashable]) -> Hashable:
    counts: Counter[Hashable] = Counter()
    for operand in operands:
        is_chained = isinstance(operand, tuple) and len(operand) == 2 and operand[0] == operator
        counts.update(dict(operand[1]) if is_chained and isinstance(operand, tuple) else [operand])
    return operator, frozenset(counts.items())


def _unsigned(form: Hashable) -> Hashable:
    is_difference = isinstance(form, tuple) and form[0] is cst.Subtract
    return frozenset(form[1:]) if is_difference and isinstance(form, tuple) else form
