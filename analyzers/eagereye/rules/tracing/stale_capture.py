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

import libcst as cst

from eagereye.rule import (
    NOT_CONSTANT,
    Call,
    Facts,
    Finding,
    Fix,
    Kind,
    Load,
    Loop,
    Note,
    Rule,
    Scalar,
    Severity,
    Stateful,
    Store,
    Trace,
    TruthTest,
    Wrapper,
    quoted,
)
from eagereye.rules.tracing._assigning import all_writes, keep_in_variable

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


def falls_between_calls(store: Store, load: Load, trace: Trace, facts: Facts) -> bool:
    is_same = (
        store.value.constant is not NOT_CONSTANT and store.value.constant == load.value.constant
    )
    if store.context.trace or store.context.lifted_from or store.context.excludes(trace.outer):
        return False
    if any(
        loop in store.context.loops and reuses_graph(loop, load, trace, facts)
        for loop in trace.outer.loops
    ):
        return not (
            is_same and isinstance(store.source and store.source.node, cst.Name | cst.BaseNumber)
        )
    return (
        load.time < store.time
        and not is_same
        and any(
            again.time > store.time
            and again.site == load.site
            and again.context.trace is not None
            and again.context.trace.outermost.key == trace.key
            and python_arguments(again.context.trace.outermost, facts)
            == python_arguments(trace, facts)
            for again in facts.reads(load.place)
        )
    )


def reuses_graph(loop: Loop, load: Load, trace: Trace, facts: Facts) -> bool:
    """Whether every round of the loop calls the graph that the first round traced."""
    holder, key = load.place.owner, trace.key
    if loop.is_unrolled or (isinstance(holder, Stateful) and loop in holder.birth.context.loops):
        return False
    if isinstance(key, Wrapper):
        is_retraced = any(
            isinstance(each, Scalar) and each.changes_in for each in python_arguments(trace, facts)
        )
        return loop not in key.context.loops and not is_retraced
    parts = key if isinstance(key, tuple) else ()
    return trace.is_keras_loop and not any(
        isinstance(each, Stateful) and loop in each.birth.context.loops for each in parts
    )


def python_arguments(trace: Trace, facts: Facts) -> list[object]:
    """Other values for these make a new trace, which sees the change."""
    calls = facts.of(Call, "tf.function.__call__")
    call = next((each for each in calls if each.start <= trace.time <= each.time), None)
    values = [each.value for each in call.arguments] if call else []
    return [
        each if each.constant is NOT_CONSTANT else each.constant
        for each in values
        if each.must_be(Kind.PYTHON_SCALAR)
    ]
