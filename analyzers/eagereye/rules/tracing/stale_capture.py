"""Traced code reads a Python value that is changed between calls.

A global, a closure's name or an attribute that holds a Python value or a plain tensor is built into
the graph when it is traced. Rebinding it later changes nothing: the graph goes on using the first
value. A decayed rate, an annealed weight and a mode flag are the usual victims. A second `fit`
keeps the old value too, until the next `compile`.

## Wrong

```python
rate = 1.0


@tf.function
def scaled(gradient):
    return rate * gradient


for epoch in range(10):
    scaled(tf.ones(2))
    rate *= 0.5
```

## Right

```python
rate = tf.Variable(1.0, trainable=False)


@tf.function
def scaled(gradient):
    return rate * gradient


for epoch in range(10):
    scaled(tf.ones(2))
    rate.assign(rate * 0.5)
```

## Fix

Keeps the value in a non-trainable variable and turns each later write into `assign`. Not safe:
every writer must change, and readers get a variable. Passing a tensor as an argument works as well.
"""

from eagereye.rule import (
    Facts,
    Finding,
    Fix,
    Kind,
    Load,
    Note,
    Rule,
    Severity,
    TruthTest,
    quoted,
)
from eagereye.rules.tracing._assigning import all_writes, keep_in_variable
from eagereye.rules.tracing._between_calls import falls_between_calls

rule = Rule("stale-capture", Severity.WARNING)

_CAPTURED = Kind.BOOL | Kind.NUMBER | Kind.STRING | Kind.TENSOR | Kind.ARRAY


@rule.on(Load, traced=True)
def check(load: Load, facts: Facts) -> Finding | None:
    trace = load.context.trace.outermost if load.context.trace else None
    if not load.value.must_be(_CAPTURED) or load.value.may_be(Kind.GRAPH_TENSORS):
        return None
    if not (trace and load.place.outlives(trace)) or load.context.runs_once or trace.is_assumed:
        return None
    writes = facts.writes(load.place)
    if any(each.previous and each.previous.may_be(Kind.VARIABLE) for each in writes):
        return None
    change = next((each for each in writes if falls_between_calls(each, load, trace, facts)), None)
    if change is None:
        return None
    is_tested = any(isinstance(use, TruthTest) for use in facts.consequences(load.value))
    fix = Fix.unsafe("Keep it in a variable", keep_in_variable, all_writes(load.place, facts))
    return Finding(
        load.site,
        f"{quoted(load.site)} is built into the graph when it is traced, "
        "so its later changes are ignored",
        notes=[Note(change.site, "it is changed here")],
        fixes=[fix] if load.context.is_converted or not is_tested else [],
    )
