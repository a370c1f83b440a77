"""When an expression needs parentheses."""

from enum import IntEnum, auto

import libcst as cst


class Precedence(IntEnum):
    GENERATOR = auto()
    YIELD = auto()
    WALRUS = auto()
    TUPLE = auto()
    LAMBDA = auto()
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    AWAIT = auto()
    INTEGER = auto()
    """`1.real` does not parse."""
    ATOM = auto()


_OF_NODE: dict[type[cst.CSTNode], Precedence] = {
    cst.Yield: Precedence.YIELD,
    cst.NamedExpr: Precedence.WALRUS,
    cst.Lambda: Precedence.LAMBDA,
    cst.IfExp: Precedence.CONDITIONAL,
    cst.Comparison: Precedence.COMPARISON,
    cst.Await: Precedence.AWAIT,
    cst.Integer: Precedence.INTEGER,
}
_OF_OPERATOR: dict[type[cst.CSTNode], Precedence] = {
    cst.Or: Precedence.OR,
    cst.And: Precedence.AND,
    cst.Not: Precedence.NOT,
    cst.BitOr: Precedence.BIT_OR,
    cst.BitXor: Precedence.BIT_XOR,
    cst.BitAnd: Precedence.BIT_AND,
    **dict.fromkeys((cst.LeftShift, cst.RightShift), Precedence.SHIFT),
    **dict.fromkeys((cst.Add, cst.Subtract), Precedence.SUM),
    **dict.fromkeys(
        (cst.Multiply, cst.Divide, cst.FloorDivide, cst.Modulo, cst.MatrixMultiply),
        Precedence.PRODUCT,
    ),
    **dict.fromkeys((cst.Plus, cst.Minus, cst.BitInvert), Precedence.SIGN),
    cst.Power: Precedence.POWER,
}


def precedence_of(node: cst.CSTNode) -> Precedence:
    """Of its text as `Site.text` gives it: only a tuple or generator keeps its parentheses."""
    if isinstance(node, cst.Tuple | cst.GeneratorExp) and not node.lpar:
        return Precedence.TUPLE if isinstance(node, cst.Tuple) else Precedence.GENERATOR
    if isinstance(node, cst.BinaryOperation | cst.BooleanOperation | cst.UnaryOperation):
        return _OF_OPERATOR[type(node.operator)]
    return _OF_NODE.get(type(node), Precedence.ATOM)


def lowest_allowed(node: cst.CSTNode, parent: cst.CSTNode | None) -> int:
    """The lowest precedence that may stand, without parentheses, where `node` does."""
    match parent:
        case cst.BinaryOperation(operator=cst.Power()):
            return Precedence.AWAIT if node is parent.left else Precedence.SIGN
        case cst.BinaryOperation() | cst.BooleanOperation():
            return precedence_of(parent) + (node is not parent.left)
        case cst.UnaryOperation():
            return precedence_of(parent)
        case cst.Comparison() | cst.ComparisonTarget() | cst.StarredElement():
            return Precedence.BIT_OR
        case cst.StarredDictElement():
            return Precedence.BIT_OR
        case cst.Attribute() | cst.Subscript() | cst.Call() | cst.Await():
            return Precedence.ATOM
        case cst.IfExp():
            return Precedence.LAMBDA if node is parent.orelse else Precedence.OR
        case cst.CompFor() if node is parent.target:
            return Precedence.TUPLE
        case cst.CompFor() | cst.CompIf() | cst.FormattedStringExpression():
            return Precedence.OR
        case cst.Assign() | cst.AugAssign() | cst.Expr():
            return Precedence.TUPLE
        case cst.AssignTarget() | cst.Return() | cst.For() | cst.Index() | cst.Del():
            return Precedence.TUPLE
    return Precedence.LAMBDA
