"""A loss or metric class is used as if it were the function.

`MeanSquaredError(y_true, y_pred)` makes a loss object, and takes the two tensors for its settings.
Some classes then raise an error that seems unrelated; others succeed, and the object goes on where
a number is expected. Up to TensorFlow 2.15 `compile` also needs an instance, not the class.

## Wrong

```python
def objective(y_true, y_pred):
    return keras.losses.BinaryCrossentropy(y_true, y_pred)
```

## Right

```python
def objective(y_true, y_pred):
    return keras.losses.BinaryCrossentropy()(y_true, y_pred)
```

## Fix

Adds the missing `()`. That is safe for a loss. It is not for a metric, which has variables and is
meant to be made once.
"""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Kind,
    Object,
    Operand,
    Rule,
    Severity,
    Site,
    Symbol,
    quoted,
    symbols,
)
from eagereye.rules.keras._calls import construct_then_call, elements, role_of

rule = Rule(
    "loss-class-called",
    Severity.ERROR,
    errors=[
        r"Invalid (value for argument `reduction`|Reduction Key).*(Tensor|\[)",
        r"Expected \w+, but got <[\w.]*losses\.\w+ object",
        r"Attempt to convert a value \(<[\w.]*(losses\.|LossFunctionWrapper)",
        r"__init__\(\) got an unexpected keyword argument 'y_(true|pred)'",
        r"Expected float\d+, but got (auto|sum_over_batch_size) of type 'str'",
    ],
)

_DATA = Kind.TENSORS | Kind.ARRAY | Kind.VARIABLE
_SETTINGS = Kind.PYTHON_SCALAR | Kind.DEFINITION | Kind.DTYPE
_PAIR = ("y_true", "y_pred")


@rule.on(Call)
def check_constructor(call: Call, facts: Facts) -> Finding | None:
    made = call.result
    if not (made.kinds & (Kind.LOSS | Kind.METRIC) and isinstance(made, Object)):
        return None
    if made.cls or made.origin != call.site or not (callee := call.callee_site):
        return None
    given = call.arguments
    pair = [*given.positional, *(given.keywords[name] for name in _PAIR if name in given.keywords)]
    if len(pair) < 2 or not all(map(_is_data, pair[:2])):
        return None
    is_loss = bool(made.kinds & Kind.LOSS)
    fix = Fix("Make it, then call it", is_loss, construct_then_call, (call.site, _PAIR))
    return Finding(
        call.site,
        f"{quoted(callee)} is a class, so it takes {quoted(pair[0].site)} and "
        f"{quoted(pair[1].site)} for settings and computes nothing",
        fixes=[fix],
    )


def _is_data(operand: Operand) -> bool:
    value = operand.value
    return value.must_be(_DATA) or (not value.may_be(_SETTINGS) and role_of(operand) is not None)


@rule.on(Call, "keras.Model.compile")
def check_compile(call: Call, facts: Facts) -> Iterator[Finding]:
    model, given = call.receiver, call.arguments.get("loss")
    if not (isinstance(model, Object) and given) or model.keras in (None, Keras.KERAS_3):
        return
    for cls, site in elements(given):
        if isinstance(cls, Symbol) and "keras.losses.Loss" in symbols.bases(cls.name):
            is_written_out = isinstance(site.node, cst.Name | cst.Attribute)
            yield Finding(
                site if is_written_out else given.site,
                f"`{cls.name.rpartition('.')[2]}` is a class, and {facts.target.label} raises "
                "when it uses that as a loss",
                fixes=[Fix.safe("Add `()`", instantiate, site)] if is_written_out else [],
            )


def instantiate(editor: Editor, cls: Site) -> None:
    editor.replace(cls, "{cls}()", cls=cls)
