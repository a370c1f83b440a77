"""A gradient is taken with respect to an integer or boolean tensor.

Only floating-point and complex values have gradients. For `tf.Variable(3)` or `tf.range(3)` the
result is `None`, with no error, even if the value is cast to a float inside the block. This is so
in every 2.x release.

## Wrong

```python
weight = tf.Variable(3)
with tf.GradientTape() as tape:
    loss = weight * weight
gradient = tape.gradient(loss, weight)
```

## Right

```python
weight = tf.Variable(3.0)
with tf.GradientTape() as tape:
    loss = weight * weight
gradient = tape.gradient(loss, weight)
```

## Fix

Makes it a float. That is not safe: other code may need the integer.
"""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    DIFFERENTIATIONS,
    INTEGER_DTYPES,
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Kind,
    Rule,
    Severity,
    Site,
    Source,
    Value,
    differentiation,
    dtype_of,
    quoted,
)
from eagereye.rules.gradients._tapes import NO_GRADIENTS, taken_here

rule = Rule(
    "integer-source",
    Severity.WARNING,
    errors=["The dtype of the (watched|source) tensor must be floating", NO_GRADIENTS],
)

_TAKE_DTYPE = (
    "tf.Variable",
    "tf.constant",
    "tf.convert_to_tensor",
    "tf.range",
    "tf.zeros",
    "tf.ones",
)


@rule.on(Call, *DIFFERENTIATIONS)
def check(call: Call, facts: Facts) -> Iterator[Finding]:
    found = differentiation(call, facts)
    for source in found.sources if found else ():
        dtype, origin = dtype_of(source), source.origin
        if not (dtype in INTEGER_DTYPES or dtype == "bool") or source.must_be(Kind.ARRAY):
            continue
        is_target = source is call.arguments.value(0)
        if origin and found and (is_target or found.paths.steps_that_use(Source(source)) != []):
            yield Finding(
                origin,
                f"{quoted(origin)} is `{dtype}`, so a gradient with respect to it is `None`",
                [taken_here(call)],
                _fixes(source, facts),
            )


def _fixes(source: Value, facts: Facts) -> list[Fix]:
    site = source.origin
    name = source.step.name if source.step else None
    if site is None or name not in _TAKE_DTYPE or dtype_of(source) == "bool":
        return []
    made = next((call for call in facts.of(Call, name) if call.site == site), None)
    given = made.arguments.get("dtype") if made else None
    holds_tensor = source.step and any(each.may_be(Kind.TENSORS) for each in source.step.inputs)
    if holds_tensor and name not in ("tf.range", "tf.zeros", "tf.ones"):
        return []
    return [Fix.unsafe("Make it a float", make_float, site, given and given.site, name)]


def make_float(editor: Editor, call: Site, dtype: Site | None, function: str) -> None:
    match call.node:
        case _ if dtype:
            editor.replace(dtype, "{tensorflow.float32}")
        case cst.Call(args=[cst.Arg(value=cst.Integer(value=digits) as number)]) if (
            digits.isdigit() and function != "tf.range"
        ):
            editor.replace(call.at(number), f"{digits}.0")
        case _:
            editor.set_argument(call, "dtype", "{tensorflow.float32}")
