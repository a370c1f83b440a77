"""Traced code makes a new variable, metric or layer each time it runs.

A `tf.function` may make variables only on its first trace, and TensorFlow traces it twice to check.
Code that makes one every time raises on the very first call. Layers with weights, metrics and
random generators all hold variables, and so do Keras 3's dropout and noise layers. Keras traces
`call` and `train_step` under `fit`, and `Dataset.map` traces its function.

Run eagerly, a `call` that makes its own layers does not raise, but gets fresh weights each time,
which nothing trains. That is a warning.

## Wrong

```python
@tf.function
def shift(x):
    offset = tf.Variable(1.0)
    return x + offset
```

## Right

```python
offset = tf.Variable(1.0)


@tf.function
def shift(x):
    return x + offset
```

## Fix

Moves the line to `__init__` or out of the function, or makes the object once behind `is None`. A
local accumulator becomes a plain tensor. None of these is safe: the state now lasts from call to
call.
"""

from eagereye.rule import Call, Facts, Finding, Kind, Rule, Severity, Site, Stateful, Store, quoted
from eagereye.rules.tracing._accumulators import as_plain_tensor
from eagereye.rules.tracing._guards import is_guarded, outermost_constructor
from eagereye.rules.tracing._making_once import make_once
from eagereye.rules.tracing._state import is_locked, state_made_by

rule = Rule(
    "variable-in-trace",
    Severity.ERROR,
    supersedes=[
        "untracked-variable",
        "graph-tensor-leak",
        "frozen-value-in-trace",
        "side-effect-in-trace",
    ],
    errors=[
        "only supports singleton tf.Variables created on the first call",
        "tried to create variables on non-first call",
        "Creating variables on a non-first call",
        "created within a Lambda layer",
        "You cannot add new elements of state",
    ],
)


@rule.on(Call)
def check(call: Call, facts: Facts) -> Finding | None:
    trace = call.context.enclosing_trace
    if not (trace or call.context.layers) or facts.target.is_1x:
        return None
    made = state_made_by(call)
    if made is None or made.origin is None or not facts.has_seen_all_of(made):
        return None
    if trace is None:
        return check_eager_call(call, made, made.origin, facts)
    if made.outlives(trace):
        return None
    site, context = outermost_constructor(made.origin, made.birth.context, trace)
    locked = is_locked(context)
    if is_guarded(context, trace.outermost.time, facts) and not (locked and is_kept(made, facts)):
        return None
    what = "a new variable" if made.must_be(Kind.VARIABLE) else "new variables"
    return Finding(
        site,
        f"{quoted(site)} makes {what} each time this code is traced, which TensorFlow refuses",
        fixes=as_plain_tensor(call, facts) + make_once(made, site, call, facts, not locked),
        needs_trace=True,
    )


def is_kept(made: Stateful, facts: Facts) -> bool:
    return any(isinstance(use, Store) and use.place.is_attribute for use in facts.uses(made))


def check_eager_call(call: Call, made: Stateful, site: Site, facts: Facts) -> Finding | None:
    context, frame = made.birth.context, made.birth.context.frame
    is_in_call = (
        frame is not None and frame.function.name == "call" and frame.receiver in context.layers
    )
    is_weighted = made.must_be(Kind.LAYER) and call.receiver is made
    if not (frame and is_in_call and is_weighted) or call.result.may_be(Kind.KERAS_TENSOR):
        return None
    if is_guarded(context, frame.time, facts):
        return None
    return Finding(
        site,
        f"{quoted(site)} gets fresh random weights on every call, so it is never trained",
        fixes=make_once(made, site, call, facts, may_guard=False),
        severity=Severity.WARNING,
    )
