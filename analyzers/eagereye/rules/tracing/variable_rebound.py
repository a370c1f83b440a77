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
    INTEGER_DTYPES,
    Editor,
    Facts,
    Finding,
    Fix,
    Kind,
    Note,
    Rule,
    Severity,
    Store,
    Switch,
    Variable,
    quoted,
)
from eagereye.rules.tracing._assigning import later_reads, method_for, use_assign
from eagereye.rules.tracing._rebinding import is_plain_value, is_still_meant_as_variable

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


@rule.on(Store)
def check(store: Store, facts: Facts) -> Finding | None:
    if store.previous is None or not store.previous.is_none_or(Kind.VARIABLE):
        return None
    variable = next(each for each in store.previous.options if isinstance(each, Variable))
    raises = store.operator in ("+", "-", "*", "/") and not may_be_keras_3(variable)
    if facts.target.is_1x or Switch.GRAPH_MODE in facts.switches or store.context.in_graph_block:
        return None
    if not raises and not (
        is_plain_value(store) and is_still_meant_as_variable(store, variable, facts)
    ):
        return None
    name, sign, trace = quoted(store.site), f"`{store.operator or ''}=`", store.context.trace
    message = (
        f"{sign} replaces the variable {name} instead of updating it, so the variable never changes"
    )
    is_under_fit = trace and trace.is_keras_loop and not trace.is_presumed
    return Finding(
        store.site,
        f"{name} is a variable, and {sign} on a variable raises" if raises else message,
        notes=[Note(variable.origin, "the variable is made here")],
        fixes=fixes_for(store, variable, facts),
        severity=Severity.ERROR if raises or is_under_fit else None,
    )


def may_be_keras_3(variable: Variable) -> bool:
    holder = variable.holder
    is_of_either_keras = (
        holder is not None and holder.keras is None and holder.must_be(Kind.LAYER | Kind.METRIC)
    )
    return variable.is_keras_3 or is_of_either_keras


def fixes_for(store: Store, variable: Variable, facts: Facts) -> list[Fix]:
    context = store.context
    may_be_recorded = context.tapes or context.layers or not (context.trace or context.is_eager)
    may_need_gradient = may_be_recorded and variable.dtype not in INTEGER_DTYPES
    reads = later_reads(store, facts) if may_need_gradient else []
    method = "assign" if reads else method_for(store)
    fixes = [Fix.unsafe(f"Update it with `{method}`", use_assign, store, reads)]
    step, node = store.value.step, store.source and store.source.node
    if (
        step
        and step.name in ("+", "-")
        and isinstance(node, cst.BinaryOperation)
        and not (reads or store.operator)
    ):
        method = "assign_add" if step.name == "+" else "assign_sub"
        fixes.append(Fix.unsafe(f"Update it with `{method}`", use_increment, store, node, method))
    return fixes


def use_increment(editor: Editor, store: Store, total: cst.BinaryOperation, method: str) -> None:
    if store.site.at(total.left).text != store.site.text:
        raise editor.decline("it is not a step from the old value")
    editor.replace(
        store.site.statement,
        f"{{old}}.{method}({{step}})",
        old=store.site,
        step=store.site.at(total.right),
    )
