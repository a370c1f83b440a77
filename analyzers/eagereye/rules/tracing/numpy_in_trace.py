"""Traced code asks for a tensor's value, with `.numpy()`, NumPy or `float`.

While a graph is being built its tensors hold no values, so `.numpy()` raises, and so does handing
one to NumPy, `math`, OpenCV or a function that opens a file. AutoGraph lets `float`, `int` and
`range` take tensors in a `tf.function`, but not in code that it leaves alone, such as a Keras 3
`call` or any `train_step`. For work that only Python can do, use `tf.numpy_function`.

## Wrong

```python
@tf.function
def normalise(x):
    return x / tf.reduce_max(x).numpy()
```

## Right

```python
@tf.function
def normalise(x):
    return x / tf.reduce_max(x)
```

## Fix

Drops the conversion, or uses the TensorFlow op that does the same. Not safe: dtypes differ, and a
gradient starts to flow.
"""

from eagereye.rule import (
    READS_NO_VALUES,
    Call,
    Facts,
    Finding,
    Fix,
    ItemLoad,
    ItemStore,
    Kind,
    Rule,
    Severity,
    leaves,
    quoted,
)
from eagereye.rules.tracing._conversions import NEED_VALUES, fixes_for, fixes_for_method
from eagereye.rules.tracing._tensors import use_gather

rule = Rule(
    "numpy-in-trace",
    Severity.ERROR,
    supersedes=[
        *("tensor-iteration", "tensor-as-bool", "list-in-tensor-loop", "graph-tensor-leak"),
        *("frozen-value-in-trace", "side-effect-in-trace", "stale-capture", "gradient-cut"),
    ],
    errors=[
        "Tensor' object has no attribute 'numpy'",
        r"numpy\(\) is only available when eager execution is enabled",
        "Cannot convert a symbolic",
        "Tensor' object cannot be interpreted as an integer",
        "must be real number, not (Symbolic)?Tensor",
        "argument must be a string.* not '(Symbolic)?Tensor'",
        r"(os\.PathLike object|io\.BytesIO), not .*Tensor",
    ],
)

_NO_VALUE = Kind.GRAPH_TENSORS | Kind.VARIABLE
_NUMERIC_ARRAYS = ("numpy.zeros", "numpy.ones", "numpy.empty")
_CASTS = ("builtins.float", "builtins.int", "builtins.range")


@rule.on(Call, "tf.Tensor.numpy", "tf.Variable.numpy", ".numpy", traced=True)
def check_method(call: Call, facts: Facts) -> Finding | None:
    receiver, site = call.receiver, call.receiver_site
    if not (receiver and site and receiver.must_be(Kind.FROM_TRACE | Kind.VARIABLE)):
        return None
    if call.context.handles("AttributeError", "NotImplementedError"):
        return None
    message = f"{quoted(site)} has no value while tracing, so `.numpy()` raises"
    return Finding(call.site, message, fixes=fixes_for_method(call, site, facts))


@rule.on(Call, traced=True)
def check_function(call: Call, facts: Facts) -> Finding | None:
    name = call.name or ""
    if not name.startswith(NEED_VALUES) and (name not in _CASTS or call.context.is_converted):
        return None
    given = next(
        (
            each
            for each in call.arguments
            if any(leaf.must_be(_NO_VALUE) for leaf in leaves(each.value))
        ),
        None,
    )
    callee, last = call.callee_site, name.rpartition(".")[2]
    if given is None or callee is None or last in READS_NO_VALUES or name == "math.prod":
        return None
    if call.context.handles("TypeError", "NotImplementedError"):
        return None
    message = (
        f"{quoted(callee)} needs the value of {quoted(given.site)}, "
        "which is not known while tracing"
    )
    return Finding(call.site, message, fixes=fixes_for(call, callee, given.site))


@rule.on(ItemLoad, traced=True)
def check_index(item: ItemLoad, facts: Facts) -> Finding | None:
    array, index = item.container, item.key
    if not (array.value.must_be(Kind.ARRAY) and index.value.must_be(Kind.GRAPH_TENSOR)):
        return None
    message = (
        f"NumPy needs the value of {quoted(index.site)} to index {quoted(array.site)}, "
        "which is not known while tracing"
    )
    return Finding(item.site, message, fixes=[Fix.unsafe("Use `tf.gather`", use_gather, item)])


@rule.on(ItemStore, traced=True)
def check_element(store: ItemStore, facts: Facts) -> Finding | None:
    array, step = store.container, store.container.value.step
    if not (array.value.must_be(Kind.ARRAY) and store.value.must_be(Kind.GRAPH_TENSOR)):
        return None
    if step is None or not (step.name or "").endswith(_NUMERIC_ARRAYS) or len(step.inputs) > 1:
        return None  # With a `dtype`, it may be an array of objects.
    message = f"{quoted(array.site)} is a NumPy array, so storing a graph tensor in it raises"
    return Finding(store.site, message)
