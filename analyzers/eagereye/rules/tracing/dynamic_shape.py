"""A dimension that is `None` while tracing is used as a size.

`x.shape` is what is known before any data arrives. Where a dimension can vary it is `None`: in an
`input_signature`, on the batch axis of a `keras.Input`, and after `batch` without `drop_remainder`.
Using that `None` as a size or in arithmetic raises. `tf.shape(x)` is a tensor that holds the real
sizes when the graph runs.

## Wrong

```python
@tf.function(input_signature=[tf.TensorSpec([None, 2, 2])])
def flatten(x):
    return tf.reshape(x, [x.shape[0], 4])
```

## Right

```python
@tf.function(input_signature=[tf.TensorSpec([None, 2, 2])])
def flatten(x):
    return tf.reshape(x, [tf.shape(x)[0], 4])
```

## Fix

Uses `tf.shape`. That is safe when the size goes straight into a TensorFlow op.
"""

import libcst as cst

from eagereye.rule import (
    DYNAMIC,
    Call,
    DynamicDimension,
    Editor,
    Event,
    Facts,
    Finding,
    Fix,
    Kind,
    Note,
    Operation,
    Rule,
    Severity,
    Site,
    StaticShape,
    Value,
    leaves,
    quoted,
    shape_of,
)

rule = Rule(
    "dynamic-shape",
    Severity.ERROR,
    errors=[
        r"Failed to convert (elements of|object of type) .*None",
        "Expected int32, (but )?got None",
        "len is not well defined",
        "Cannot convert a partially known TensorShape",
        "None values not supported",
        "unsupported operand type.*'NoneType' and '(int|float)'",
        "'NoneType' object cannot be interpreted as an integer",
    ],
)

_PYTHON_USERS = ("builtins.range", "builtins.int", "builtins.float")
_NEED_SIZES = frozenset(
    {
        *(
            "reshape",
            "zeros",
            "ones",
            "fill",
            "tile",
            "range",
            "arange",
            "eye",
            "one_hot",
            "repeat",
        ),
        *(
            "normal",
            "uniform",
            "truncated_normal",
            "random_normal",
            "random_uniform",
            "randn",
            "rand",
        ),
        *("broadcast_to", "cast", "constant", "convert_to_tensor", "slice", "stack", "concat"),
    }
)


@rule.on(Call, traced=True)
def check_call(call: Call, facts: Facts) -> list[Finding] | None:
    name = call.name or ""
    if name == "builtins.len" and (given := call.arguments.get(0)):
        if (
            call.context.is_converted
            or not given.value.must_be(Kind.GRAPH_TENSOR)
            or shape_of(given.value).dim(0) != DYNAMIC
        ):
            return None
        message = f"The length of {quoted(given.site)} is not known while tracing, so `len` raises"
        return [
            Finding(
                call.site,
                message,
                fixes=[Fix.unsafe("Use `tf.shape`", ask_graph, call.site, given.site, 0)],
            )
        ]
    is_sized = name.rpartition(".")[2] in _NEED_SIZES and name.startswith(
        ("tf.", "keras.", "numpy.")
    )
    if not (is_sized or name in _PYTHON_USERS):
        return None
    sizes = [
        leaf
        for operand in call.arguments
        for leaf in leaves(operand.value)
        if operand.value.must_be(Kind.DYNAMIC_SIZE | Kind.SEQUENCE)
    ]
    return report(sizes, call, is_safe=name.startswith("tf.") and not name.endswith("constant"))


@rule.on(Operation, "+", "-", "*", "/", "//", "%", "**", "<", ">", "<=", ">=", traced=True)
def check_arithmetic(operation: Operation, facts: Facts) -> list[Finding] | None:
    if any(each.must_be(Kind.STRING) for each in operation.inputs):
        return None
    return report(
        [each for each in operation.inputs if isinstance(each, DynamicDimension)], operation, False
    )


def report(sizes: list[Value], use: Event, is_safe: bool) -> list[Finding]:
    findings = []
    for size in sizes:
        if not (size.must_be(Kind.DYNAMIC_SIZE) and size.origin):
            continue
        site = size.origin
        shape = size.of if isinstance(size, DynamicDimension) else size
        is_whole = not isinstance(size, DynamicDimension) or not isinstance(
            site.node, cst.Subscript
        )
        fixes = []
        if isinstance(shape, StaticShape) and shape.tensor and shape.tensor.chunk is site.chunk:
            axis = None if is_whole else getattr(size, "axis", None)
            is_unpacked = is_whole and isinstance(size, DynamicDimension)
            arguments = (site, shape.tensor, axis, is_unpacked)
            fixes.append(
                Fix(
                    "Use `tf.shape`",
                    is_safe and use.site.contains(site) and site.contains(shape.tensor),
                    ask_graph,
                    arguments,
                )
            )
        message = (
            f"{quoted(site)} {'holds' if is_whole else 'is'} `None` while tracing, "
            "so using it as a size raises"
        )
        findings.append(Finding(site, message, [Note(use.site, "it is used here")], fixes))
    return findings


def ask_graph(
    editor: Editor, site: Site, tensor: Site, axis: int | None, unstack: bool = False
) -> None:
    template = "{tensorflow.shape}({tensor})" + ("" if axis is None else f"[{axis}]")
    editor.replace(
        site, f"{{tensorflow.unstack}}({template})" if unstack else template, tensor=tensor.text
    )
