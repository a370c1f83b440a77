"""A tensor made in a trace is kept where it outlives the trace.

While code is traced its tensors hold no values: they are nodes of one graph. One that is stored in
an attribute, a global or an outer list raises when anything else uses it: eager code, another
`tf.function`, or the next trace of the same code, which `fit` makes. State that the function itself
carries from call to call does not raise, but starts afresh on each call.

Keras traces `call` under `fit`, and Keras 3 may trace `build` as well. A value that is stored and
read within one trace is fine. A loss function cannot use a tensor that comes from `keras.Input`.

## Wrong

```python
class Autoencoder(keras.Model):
    def call(self, x):
        self.loss = tf.reduce_mean(tf.square(x))
        return x
```

## Right

```python
class Autoencoder(keras.Model):
    def call(self, x):
        self.add_loss(tf.reduce_mean(tf.square(x)))
        return x
```

## Fix

Uses `add_loss` for a loss that nothing reads, makes a constant under `tf.init_scope`, or keeps the
value in a non-trainable variable. Not safe: each changes what the program keeps or trains.
"""

from eagereye.rule import (
    Call,
    Container,
    Facts,
    Finding,
    Insertion,
    Kind,
    LossUse,
    Note,
    Operation,
    Rule,
    Severity,
    Store,
    leaves,
    quoted,
)
from eagereye.rules.tracing._guards import is_outside, python_arms
from eagereye.rules.tracing._leak_fixes import fixes_for
from eagereye.rules.tracing._readers import Reading, reading_of
from eagereye.rules.tracing._symbolic_captures import captured_by
from eagereye.rules.tracing._tensors import holds_graph_tensor

rule = Rule(
    "graph-tensor-leak",
    Severity.ERROR,
    supersedes=["frozen-value-in-trace", "side-effect-in-trace", "stale-capture"],
    errors=[
        "is out of scope and cannot be used here",
        "An op outside of the function building code is being passed",
        "it is defined in another function or code block",
        "cannot be Keras symbolic tensors",
        "cannot be accessed from (here|FuncGraph)",
        "'(Symbolic)?Tensor' object has no attribute 'numpy'",
    ],
)

_CONSEQUENCES = {
    Reading.OUTSIDE: "which cannot be used outside its trace",
    Reading.CARRIED: "so what is carried over is lost, and each call starts afresh",
    Reading.CACHED: "which cannot be used once the function is traced again",
    Reading.NONE: "which will raise if anything uses it outside this trace",
}


@rule.on(Store, traced=True)
def check_store(store: Store, facts: Facts) -> Finding | None:
    trace, place = store.context.trace, store.place
    if not (trace and place.outlives(trace) and holds_graph_tensor(store.value, facts)):
        return None
    found = reading_of(store, trace, facts)
    if found is None:
        return None
    reading, reader = found
    severity = Severity.WARNING
    if reading is Reading.OUTSIDE or (reading is Reading.CACHED and trace.is_keras_loop):
        severity = Severity.ERROR
    elif reading is Reading.NONE and not place.owner.must_be(Kind.MODEL):
        severity = Severity.INFORMATION
    return Finding(
        store.site,
        f"{quoted(store.site)} is left holding a graph tensor, {_CONSEQUENCES[reading]}",
        notes=[Note(reader, "it is read here")],
        fixes=fixes_for(store, reading, facts),
        severity=severity,
    )


@rule.on(Insertion, traced=True)
def check_insertion(insertion: Insertion, facts: Facts) -> Finding | None:
    trace, holder = insertion.context.trace, insertion.container
    if not (trace and isinstance(holder, Container) and holder.outlives(trace)):
        return None
    tests = (arm.test.step for arm in python_arms(insertion.context, trace.outermost.time))
    is_cache = any(step and step.name in ("in", "not in") for step in tests)
    for value in (each for each in insertion.values if holds_graph_tensor(each, facts)):
        for use in (use for leaf in leaves(value) for use in facts.uses(leaf)):
            is_reading = isinstance(use, Call | Operation) and use.name not in (
                "builtins.len",
                "list.append",
            )
            is_later = getattr(use, "start", use.time) > insertion.time
            # A cache may well be keyed by the graph, so that no other trace meets this tensor.
            is_reading &= not (is_cache and use.context.is_traced)
            if is_reading and is_later and is_outside(trace, use.context):
                return Finding(
                    insertion.site,
                    f"{quoted(insertion.site)} keeps a graph tensor, "
                    f"{_CONSEQUENCES[Reading.OUTSIDE]}",
                    notes=[Note(use.site, "it is used here")],
                )
    return None


@rule.on(LossUse)
def check_loss(use: LossUse, facts: Facts) -> Finding | None:
    read = captured_by(use, facts)
    if read is None:
        return None
    message = (
        f"{quoted(read.site)} is a symbolic tensor from `keras.Input`, "
        "so a loss that uses it makes training raise"
    )
    return Finding(read.site, message, [Note(read.value.origin, "it is made here")])
