"""Traced code asks for a tensor's value, with `.numpy()`, NumPy or `float`.

While a graph is being built its tensors hold no values, so `.numpy()` raises, and so does handing
one to NumPy or `math`. AutoGraph lets `float`, `int` and `range` take tensors in a `tf.function`,
but not in code that it leaves alone, such as a Keras 3 `call` or any `train_step`. For work that
only NumPy can do, use `tf.numpy_function`.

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
    SHARED_KEYWORDS,
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    ItemLoad,
    Kind,
    Rule,
    Severity,
    Site,
    leaves,
    quoted,
    tensorflow_equivalent,
)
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
    ],
)

_READERS = ("keras.backend.eval", "keras.backend.get_value", "keras.ops.convert_to_numpy")
_NO_VALUE = Kind.GRAPH_TENSORS | Kind.VARIABLE
_NEED_VALUES = ("numpy.", "math.", "sklearn.metrics.", "scipy.", *_READERS)
_CASTS = ("builtins.float", "builtins.int", "builtins.range")


@rule.on(Call, "tf.Tensor.numpy", "tf.Variable.numpy", ".numpy", traced=True)
def check_method(call: Call, facts: Facts) -> Finding | None:
    receiver, site = call.receiver, call.receiver_site
    if not (receiver and site and receiver.must_be(Kind.FROM_TRACE | Kind.VARIABLE)):
        return None
    if call.context.handles("AttributeError", "NotImplementedError"):
        return None
    message = f"{quoted(site)} has no value while tracing, so `.numpy()` raises"
    return Finding(
        call.site, message, fixes=[Fix.unsafe("Remove `.numpy()`", keep_only, call.site, site)]
    )


@rule.on(Call, traced=True)
def check_function(call: Call, facts: Facts) -> Finding | None:
    name = call.name or ""
    if not name.startswith(_NEED_VALUES) and (name not in _CASTS or call.context.is_converted):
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


def fixes_for(call: Call, callee: Site, tensor: Site) -> list[Fix]:
    if call.name in ("builtins.float", *_READERS):
        return [Fix.unsafe(f"Remove {quoted(callee)}", keep_only, call.site, tensor)]
    if call.name == "builtins.int":
        return [Fix.unsafe("Use `tf.cast`", use_cast, call.site, tensor)]
    is_numpy = (call.name or "").startswith(("numpy.", "math."))
    path = tensorflow_equivalent(call.name or "") if is_numpy else None
    is_logarithm_with_base = call.name == "math.log" and len(call.arguments.positional) > 1
    if (
        path is None
        or is_logarithm_with_base
        or not SHARED_KEYWORDS.issuperset(call.arguments.keywords)
    ):
        return []
    return [Fix.unsafe(f"Use `tf.{path.partition('.')[2]}`", Editor.replace, callee, f"{{{path}}}")]


def keep_only(editor: Editor, call: Site, tensor: Site) -> None:
    editor.replace(call, "{tensor}", tensor=tensor)


def use_cast(editor: Editor, call: Site, tensor: Site) -> None:
    editor.replace(call, "{tensorflow.cast}({tensor}, {tensorflow.int32})", tensor=tensor)
