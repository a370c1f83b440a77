"""A variable is replaced with `=` or `+=` instead of being updated.

After `self.total = self.total + x` the variable keeps its old value, and the attribute holds a
plain tensor. Existing traces, checkpoints and optimizers go on using the variable, and the next
gradient is `None`. In traced code the tensor is also unusable outside its graph, so `fit` raises;
2.0 frees the variable and raises on the first call.

`+=` on a `tf.Variable` or a Keras 2 weight raises at once. On a Keras 3 weight it silently replaces
it.

## Wrong

```python
class Counter:
    def __init__(self):
        self.count = tf.Variable(0)

    @tf.function
    def increment(self):
        self.count = self.count + 1
```

## Right

```python
class Counter:
    def __init__(self):
        self.count = tf.Variable(0)

    @tf.function
    def increment(self):
        self.count.assign_add(1)
```

## Fix

Uses `assign`, `assign_add` or `assign_sub`. Gradients do not pass through those, so later lines
that need the new value read it from a local. Not safe: shape and dtype must match, and the variable
starts to change.
"""

import libcst as cst

from eagereye.rule import (
    Facts,
    Finding,
    Fix,
    ItemStore,
    Kind,
    Note,
    Rule,
    Severity,
    Store,
    Variable,
    quoted,
)
from eagereye.rules.tracing._assigning import assign_fixes, method_for, use_assign
from eagereye.rules.tracing._rebinding import (
    is_plain_value,
    is_still_meant_as_variable,
    lost_variable,
    may_be_keras_3,
)

rule = Rule(
    "variable-rebound",
    Severity.WARNING,
    supersedes=[
        "graph-tensor-leak",
        "side-effect-in-trace",
        "stale-capture",
        "computed-outside-tape",
    ],
    errors=[
        r"with `tf.Variable`s is not supported",
        r"Variable [-+*/]= value not supported",
        "referencing variables which have been deleted",
        "Error while reading resource variable",
        "object has no attribute 'assign(_add|_sub)?'",
        "is out of scope and cannot be used here",
    ],
)

_RAISING = ("+", "-", "*", "/")


@rule.on(Store)
def check(store: Store, facts: Facts) -> Finding | None:
    variable = lost_variable(store, facts)
    if variable is None:
        return None
    raises = store.operator in _RAISING and not may_be_keras_3(variable)
    if not raises and not (
        is_plain_value(store) and is_still_meant_as_variable(store, variable, facts)
    ):
        return None
    return finding(store, variable, raises, assign_fixes(store, variable, facts))


@rule.on(ItemStore)
def check_item(store: ItemStore, facts: Facts) -> Finding | None:
    variable = lost_variable(store, facts)
    if variable is None:
        return None
    raises = store.operator in _RAISING and not may_be_keras_3(variable)
    # A local list may be a working copy, as of the fast weights in meta-learning.
    is_kept = isinstance(store.container.site.node, cst.Attribute)
    if not (raises or (is_kept and store.value.must_be(Kind.TENSOR))):
        return None
    fix = Fix.unsafe(f"Update it with `{method_for(store)}`", use_assign, store, [])
    return finding(store, variable, raises, [fix])


def finding(
    store: Store | ItemStore, variable: Variable, raises: bool, fixes: list[Fix]
) -> Finding:
    name, sign, trace = quoted(store.site), f"`{store.operator or ''}=`", store.context.trace
    message = (
        f"{sign} replaces the variable {name} instead of updating it, so the variable never changes"
    )
    is_under_fit = trace and trace.is_keras_loop and not trace.is_presumed
    return Finding(
        store.site,
        f"{name} is a variable, and {sign} on a variable raises" if raises else message,
        notes=[Note(variable.origin, "the variable is made here")],
        fixes=fixes,
        severity=Severity.ERROR if raises or is_under_fit else None,
    )
