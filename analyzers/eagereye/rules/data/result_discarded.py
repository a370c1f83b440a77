"""The result of a dataset transformation or of a pure op is thrown away.

Datasets and tensors never change in place: `dataset.batch(32)` and `tf.reshape(x, ...)` return new
ones. As a statement of its own such a call does nothing, and the program goes on with the old
value. No 2.x release raises. Calls that are timed, expected to raise, or shown at the end of a
notebook cell are left alone.

## Wrong

```python
dataset = tf.data.Dataset.range(100)
dataset.batch(32)
```

## Right

```python
dataset = tf.data.Dataset.range(100)
dataset = dataset.batch(32)
```

## Fix

Assigns the result to the dataset or to the op's first argument, with `assign` for a variable.
That is not safe: later code may rely on the unchanged value.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Context,
    Dataset,
    Discard,
    Editor,
    Entry,
    Facts,
    Finding,
    Fix,
    Kind,
    Object,
    Operand,
    Rule,
    Severity,
    Site,
    blocks,
    is_op,
    op_table,
    quoted,
)
from eagereye.rules.data._moves import call_of, receiver_of
from eagereye.rules.data._pipeline import last_name

rule = Rule("result-discarded", Severity.WARNING)

_PURE_OPS = op_table.ELEMENTWISE | op_table.KEEPS_DTYPE | {"cast", "one_hot", "resize", "where"}
_PURE_OPS |= {"divide", "shuffle", "convert_image_dtype", "convert_to_tensor"}
_CLOCKS = [f"time.{name}" for name in ("time", "perf_counter", "monotonic", "process_time")]
_CLOCKS += [f"{name}_ns" for name in _CLOCKS]
_CLOCKS += ["timeit.default_timer", "datetime.datetime.now", "tf.timestamp"]


@rule.on(Discard)
def check(discard: Discard, facts: Facts) -> Finding | None:
    call = discard.call
    if isinstance(call.result, Dataset) and call.name and call.result.parents:
        subject, noun = _start_of_chain(call.result), "dataset"
    elif call.name and last_name(call) in _PURE_OPS and is_op(call.name):
        subject, noun = call.arguments.get(0), "tensor"
    else:
        return None
    if facts.target.is_1x or discard.is_displayed or _is_run_for_its_own_sake(call, subject, facts):
        return None
    returns = f"`{last_name(call)}` returns a new {noun}"
    if not (subject and isinstance(subject.site.node, cst.Name | cst.Attribute | cst.Subscript)):
        return Finding(call.site, f"{returns} and changes nothing, so this statement has no effect")
    name = quoted(subject.site)
    fixes = []
    if not subject.value.may_be(Kind.VARIABLE):
        if _can_assign(subject.site, call.context, facts):
            fixes = [
                Fix.unsafe(f"Assign the result to {name}", _use, call, subject, "{old} = {new}")
            ]
    elif last_name(call) in op_table.ELEMENTWISE:
        fixes = [
            Fix.unsafe(f"Update {name} with `assign`", _use, call, subject, "{old}.assign({new})")
        ]
    message = f"{returns} and leaves {name} as it was, so this statement has no effect"
    return Finding(call.site, message, fixes=fixes)


def _start_of_chain(stage: Dataset) -> Operand | None:
    """The `a` of `a.map(...).batch(...)`."""
    receiver = receiver_of(call_of(stage))
    if receiver is None or stage.method == "zip" or not stage.parents:
        return None
    parent = stage.parents[0]
    if isinstance(parent, Dataset) and parent.origin == receiver and parent.method:
        return _start_of_chain(parent)
    return Operand(parent, receiver)


def _is_run_for_its_own_sake(call: Call, subject: Operand | None, facts: Facts) -> bool:
    """To put a named node in a graph, or to see whether it raises or how long it takes."""
    context = call.context
    if "name" in call.arguments.keywords and not isinstance(call.result, Dataset):
        return True
    managers = (block.manager for block in context.blocks)
    if context.handled or not all(isinstance(each, Object) and each.api for each in managers):
        return True
    if any(clock.context.frame is context.frame for clock in facts.of(Call, *_CLOCKS)):
        return True
    # A function that ends so is there to be timed or tested, unless it is meant to change state.
    owner = blocks.block_owner(call.site.statement)
    is_last = owner and isinstance(owner.node, cst.FunctionDef)
    if not (owner and is_last and blocks.body_of(owner)[-1] == call.site.statement):
        return False
    return not subject or not (
        subject.value.must_be(Kind.VARIABLE) or isinstance(subject.site.node, cst.Attribute)
    )


def _can_assign(target: Site, context: Context, facts: Facts) -> bool:
    """Assigning to a name of an outer scope would make it an unbound local."""
    if context.frame is None or not isinstance(target.node, cst.Name):
        return True
    scope = next(each.scope for each in facts.of(Entry) if each.context.frame is context.frame)
    return target.node.value in (*scope.slots, *scope.globals, *scope.nonlocals)


def _use(editor: Editor, call: Call, subject: Operand, template: str) -> None:
    editor.replace(call.site.statement, template, old=subject.site.text, new=call.site)
