"""The dtypes and shapes that are evident from arguments."""

from eagereye.semantics.kinds import Kind
from eagereye.semantics.machine import Machine
from eagereye.semantics.objects import Container
from eagereye.semantics.tensors import (
    DYNAMIC,
    SCALAR_SHAPE,
    UNKNOWN_SHAPE,
    Shape,
    StaticShape,
    dtype_of,
    shape_of,
)
from eagereye.semantics.values import Constant, Symbol, Value

FLOAT_DTYPES = frozenset({"float16", "bfloat16", "float32", "float64"})
INTEGER_DTYPES = frozenset(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))
_DTYPES = FLOAT_DTYPES | INTEGER_DTYPES | {"bool", "string", "complex64", "complex128"}
_OTHER_SPELLINGS = {"half": "float16", "double": "float64", "bool_": "bool"}

TENSOR_DEFAULTS = {Kind.INTEGER: "int32", Kind.FLOAT: "float32", Kind.BOOL: "bool"}
ARRAY_DEFAULTS = {Kind.INTEGER: "int64", Kind.FLOAT: "float64", Kind.BOOL: "bool"}


def named_dtype(value: Value | None) -> str | None:
    """The dtype that `tf.float32`, `np.int64` or `"float32"` stands for."""
    if isinstance(value, Symbol) and value.name.startswith(("tf.", "numpy.")):
        name = value.name.rpartition(".")[2]
    elif isinstance(value, Constant) and isinstance(value.value, str):
        name = value.value
    else:
        return None
    name = _OTHER_SPELLINGS.get(name, name)
    return name if name in _DTYPES else None


def converted_dtype(machine: Machine, value: Value, defaults: dict[int, str]) -> str | None:
    """The dtype that `value` gets when it is converted with none asked for."""
    return dtype_of(value) or defaults.get(_literal_kind(machine, value, 4))


def _literal_kind(machine: Machine, value: Value, depth: int) -> int:
    if not (isinstance(value, Container) and value.kinds & Kind.SEQUENCE and depth):
        return value.kinds & (Kind.NUMBER | Kind.BOOL)
    kinds = {_literal_kind(machine, item, depth - 1) for item in machine.contents(value).items}
    if kinds == {Kind.INTEGER, Kind.FLOAT}:
        return Kind.FLOAT
    return kinds.pop() if len(kinds) == 1 else 0


def converted_shape(machine: Machine, value: Value, depth: int = 4) -> Shape:
    """The shape that `value` gets when it is converted to a tensor or an array."""
    if value.must_be(Kind.NUMBER | Kind.BOOL | Kind.STRING):
        return SCALAR_SHAPE
    if not (isinstance(value, Container) and value.kinds & Kind.SEQUENCE and depth):
        return shape_of(value)
    contents = machine.contents(value)
    if not contents.items:
        return UNKNOWN_SHAPE
    inner = converted_shape(machine, contents.items[0], depth - 1)
    return Shape((len(contents.items) if contents.is_exact else None, *inner.dims), inner.has_more)


def given_shape(machine: Machine, value: Value | None) -> Shape:
    """The shape that a `shape` argument asks for; `None` in it stands for a dynamic dimension."""
    if isinstance(value, StaticShape):
        return value.shape
    if isinstance(value, Container) and (contents := machine.contents(value)).is_exact:
        return Shape(tuple(map(_given_dimension, contents.items)), False)
    if value is not None and value.must_be(Kind.INTEGER):
        return Shape((_given_dimension(value),), False)
    return UNKNOWN_SHAPE


def _given_dimension(value: Value) -> int | None:
    size = value.constant
    if size is None:
        return DYNAMIC
    return size if type(size) is int and size >= 0 else None
