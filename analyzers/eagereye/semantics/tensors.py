"""Tensors, variables, arrays and their shapes."""

from typing import TYPE_CHECKING, Final, NamedTuple

from eagereye.semantics.kinds import Kind
from eagereye.semantics.objects import Birth, Object, Stateful
from eagereye.semantics.values import Step, Value, step_from_either
from eagereye.source.target import Keras
from eagereye.syntax.sites import Site

if TYPE_CHECKING:
    from eagereye.semantics.context import Trace

DYNAMIC: Final = -1
"""A dimension that TensorFlow reports as `None`. Here `None` means that we do not know."""


class Shape(NamedTuple):
    dims: tuple[int | None, ...] = ()
    has_more: bool = True
    """The rank is unknown: `dims` are only the leading dimensions."""

    @property
    def rank(self) -> int | None:
        return None if self.has_more else len(self.dims)

    @property
    def batch_only(self) -> "Shape":
        return Shape(self.dims[:1])

    def dim(self, axis: int) -> int | None:
        if axis >= len(self.dims) or (axis < 0 and (self.has_more or -axis > len(self.dims))):
            return None
        return self.dims[axis]


UNKNOWN_SHAPE: Final = Shape()
SCALAR_SHAPE: Final = Shape((), False)


class Tensor(Value):
    """One tensor or, without `Kind.TENSOR`, a tensor or a structure of them."""

    __slots__ = ("dtype", "keras", "shape", "trace")

    def __init__(
        self,
        kinds: int,
        origin: Site | None,
        step: Step | None,
        dtype: str | None = None,
        shape: Shape = UNKNOWN_SHAPE,
        trace: "Trace | None" = None,
        keras: Keras | None = None,
    ):
        self.kinds = kinds
        self.origin = origin
        self.step = step
        self.dtype = dtype
        """Such as `float32`, when it is evident."""
        self.shape = shape
        self.trace = trace
        """The trace that a graph tensor belongs to."""
        self.keras = keras
        """The implementation that a symbolic tensor belongs to."""

    def merged_with(self, other: Value) -> Value | None:
        if type(other) is not Tensor or (other.trace, other.keras) != (self.trace, self.keras):
            return None
        return Tensor(
            self.kinds & other.kinds,
            self.origin,
            step_from_either(self, other),
            self.dtype if self.dtype == other.dtype else None,
            self.shape if self.shape == other.shape else UNKNOWN_SHAPE,
            self.trace,
            self.keras,
        )


class Variable(Stateful):
    """A `tf.Variable` or a Keras weight. Its `step` leads to its initial value."""

    __slots__ = ("dtype", "holder", "is_any_weight", "is_trainable", "keras", "shape")

    def __init__(
        self,
        origin: Site | None,
        birth: Birth,
        dtype: str | None = None,
        shape: Shape = UNKNOWN_SHAPE,
        is_trainable: bool | None = None,
        keras: Keras | None = None,
        holder: Object | None = None,
    ):
        super().__init__(Kind.VARIABLE, origin, birth)
        self.dtype = dtype
        self.shape = shape
        self.is_trainable = is_trainable
        self.keras = keras
        """The implementation that made it; `None` for a plain `tf.Variable`."""
        self.holder = holder
        """The layer, metric or module that it is a weight of."""
        self.is_any_weight = False
        """It stands for each item of a list such as `holder.trainable_variables`."""

    @property
    def is_keras_3(self) -> bool:
        """Only Keras 3 has a variable class of its own."""
        return self.keras is Keras.KERAS_3


class Array(Value):
    """A NumPy array or scalar."""

    __slots__ = ("dtype", "shape")

    def __init__(
        self,
        origin: Site | None,
        step: Step | None,
        dtype: str | None = None,
        shape: Shape = UNKNOWN_SHAPE,
    ):
        super().__init__(Kind.ARRAY, origin, step)
        self.dtype = dtype
        self.shape = shape


class StaticShape(Value):
    """The value of `x.shape`, or of a list made from it."""

    __slots__ = ("shape", "tensor")

    def __init__(self, origin: Site, shape: Shape, tensor: Site | None):
        super().__init__(Kind.SHAPE | (Kind.DYNAMIC_SIZE if DYNAMIC in shape.dims else 0), origin)
        self.shape = shape
        self.tensor = tensor
        """The `x` of `x.shape`."""


class DynamicDimension(Value):
    """The `None` that `x.shape[axis]` gives."""

    __slots__ = ("axis", "of")

    def __init__(self, origin: Site, of: StaticShape, axis: int):
        super().__init__(Kind.DYNAMIC_SIZE | Kind.NONE, origin)
        self.of = of
        self.axis = axis

    @property
    def truth(self) -> bool | None:
        return False


def dtype_of(value: Value) -> str | None:
    return value.dtype if isinstance(value, Tensor | Variable | Array) else None


def shape_of(value: Value) -> Shape:
    return value.shape if isinstance(value, Tensor | Variable | Array) else UNKNOWN_SHAPE
