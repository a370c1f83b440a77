"""Traced code counts, appends or prints in Python.

Python runs once for each trace, not once for each call. A counter stays at 1, a list gets one item,
a Python iterator gives only its first value, and `print` shows a tensor's name, once, with no
value. A message that holds only text, shapes and dtypes, such as `print("Tracing")`, is taken to be
meant.

## Wrong

```python
class Trainer:
    def __init__(self):
        self.steps = 0

    @tf.function
    def step(self, x):
        self.steps += 1
        return x
```

## Right

```python
class Trainer:
    def __init__(self):
        self.steps = tf.Variable(0)

    @tf.function
    def step(self, x):
        self.steps.assign_add(1)
        return x
```

## Fix

Uses `tf.print`, a variable for the counter, or a dataset's iterator. Not safe: other code then sees
a variable or a tensor, and `tf.print` writes to standard error.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Container,
    Editor,
    Facts,
    Finding,
    Fix,
    Insertion,
    Kind,
    Link,
    Note,
    Rule,
    Severity,
    Site,
    Store,
    dotted_name,
    quoted,
)
from eagereye.rules.tracing._assigning import all_writes, keep_in_variable
from eagereye.rules.tracing._guards import is_meant_once
from eagereye.rules.tracing._printing import printed_tensor, use_tf_print

rule = Rule("side-effect-in-trace", Severity.WARNING, supersedes=["stale-capture"])


@rule.on(Store, traced=True)
def check_counter(store: Store, facts: Facts) -> Finding | None:
    previous, trace, step = store.previous, store.context.trace, store.value.step
    if not (trace and previous and previous.must_be(Kind.NUMBER) and store.place.outlives(trace)):
        return None
    reads = [each for each in facts.reads(store.place) if each.time < store.time]
    is_count = store.operator or (reads and store.source and store.source.contains(reads[-1].site))
    is_python = not store.value.may_be(Kind.TENSORS | Kind.FROM_TRACE) and (
        step is None or step.link is Link.OPERATION
    )
    if not (is_count and is_python) or is_meant_once(store, store.place.name, facts):
        return None
    if {"+", "-"} <= {each.operator for each in facts.writes(store.place) if each.context.trace}:
        return None  # It counts up and back down: a depth, say.
    return Finding(
        store.site.statement,
        f"{quoted(store.site)} changes once for each trace, not once for each call",
        fixes=[
            Fix.unsafe("Keep it in a variable", keep_in_variable, all_writes(store.place, facts))
        ],
    )


@rule.on(Insertion, "append", "appendleft", "extend", "insert", traced=True)
def check_append(append: Insertion, facts: Facts) -> Finding | None:
    trace, items, node = append.context.trace, append.container, append.site.node
    if not (trace and isinstance(items, Container) and items.outlives(trace)):
        return None
    if any(each.may_be(Kind.OBJECT | Kind.VARIABLE | Kind.FUNCTION) for each in append.values):
        return None
    callee = node.func if isinstance(node, cst.Call) else getattr(node, "target", node)
    holder = append.site.at(
        callee.value if isinstance(node, cst.Call) and isinstance(callee, cst.Attribute) else callee
    )
    if is_meant_once(append, holder.text, facts):
        return None
    return Finding(
        append.site, f"{quoted(holder)} grows once for each trace, not once for each call"
    )


@rule.on(Call, "builtins.next", traced=True)
def check_next(call: Call, facts: Facts) -> Finding | None:
    given, trace = call.arguments.get(0), call.context.trace
    if not (trace and given and isinstance(source := given.value, Container)):
        return None
    if not (source.must_be(Kind.ITERATOR) and source.outlives(trace)) or is_meant_once(
        call, given.site.text, facts
    ):
        return None
    return Finding(
        call.site,
        f"{quoted(given.site)} is a Python iterator, "
        "so it moves on only while tracing and every call gets the same item",
        notes=[Note(source.origin, "the iterator is made here")],
        fixes=[Fix.unsafe("Iterate over a dataset", use_dataset, source.origin)],
    )


def use_dataset(editor: Editor, made: Site | None) -> None:
    node = made and made.node
    if not (
        made
        and isinstance(node, cst.Call)
        and dotted_name(node.func) == "iter"
        and len(node.args) == 1
    ):
        raise editor.decline("it does not come from `iter`")
    editor.wrap(made.at(node.args[0].value), "tensorflow.data.Dataset.from_tensor_slices")


@rule.on(Call, "builtins.print", traced=True)
def check_print(call: Call, facts: Facts) -> Finding | None:
    if call.context.runs_once or not (call.callee_site and printed_tensor(call)):
        return None
    return Finding(
        call.site,
        "`print` runs only while tracing, and shows the tensor's name rather than its value",
        fixes=[Fix.unsafe("Use `tf.print`", use_tf_print, call.site)],
        severity=Severity.INFORMATION,
    )
