"""A `tf.function` is given a Python number that changes in every round.

Tensors are told apart by shape and dtype, but Python numbers by value. So a step counter or a
decaying rate makes a new trace for each call, even with `reduce_retracing=True`, and memory grows
with them. In 2.0, NumPy scalars do the same. The results are right.

## Wrong

```python
@tf.function
def warm_up(x, step):
    return x * tf.cast(step, tf.float32)


for step in range(1000):
    warm_up(tf.ones(2), step)
```

## Right

```python
@tf.function
def warm_up(x, step):
    return x * tf.cast(step, tf.float32)


for step in range(1000):
    warm_up(tf.ones(2), tf.constant(step))
```

## Fix

Passes a tensor. Not safe: the function may need a Python number, or another dtype.
"""

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Kind,
    Loop,
    Rule,
    Scalar,
    Severity,
    Value,
    Wrapper,
    quoted,
)

rule = Rule(
    "retrace-on-python-argument", Severity.INFORMATION, errors=["triggered tf.function retracing"]
)


@rule.on(Call, "tf.function.__call__")
def check(call: Call, facts: Facts) -> list[Finding] | None:
    function, callee = call.receiver, call.callee_site
    if not (call.context.loops and callee and isinstance(function, Wrapper)) or call.context.trace:
        return None
    if not function.arguments.lacks("input_signature"):
        return None
    loops = [loop for loop in call.context.loops if loop not in function.context.loops]
    return [
        Finding(
            site,
            f"{quoted(site)} is a new Python number in each round, "
            f"so {quoted(callee)} is traced again each time",
            fixes=[Fix.unsafe("Pass it as a tensor", Editor.wrap, site, "tensorflow.constant")],
        )
        for value, site in call.arguments
        if changing_in(value, facts) in loops
    ]


def changing_in(value: Value, facts: Facts) -> Loop | None:
    if isinstance(value, Scalar) and value.must_be(Kind.NUMBER):
        return value.changes_in
    step = value.step
    if facts.target.is_early_2x and value.must_be(Kind.ARRAY) and step and step.name == "[]":
        counted = step.inputs[0]
        if counted.step and counted.step.name in ("numpy.arange", "numpy.linspace"):
            uses = (loop for use in facts.uses(value) for loop in use.context.loops)
            return next((loop for loop in uses if loop.subject is counted), None)
    return None
