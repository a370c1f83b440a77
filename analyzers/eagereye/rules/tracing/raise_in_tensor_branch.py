"""A `raise` stands under an `if` on a tensor.

Both sides of an `if` on a tensor are traced, whatever the data. So the `raise` runs while the graph
is being built, and the exception comes on the first call, for good data as for bad.

## Wrong

```python
@tf.function
def step(x):
    loss = tf.reduce_mean(x)
    if tf.math.is_nan(loss):
        raise ValueError("loss is NaN")
    return loss
```

## Right

```python
@tf.function
def step(x):
    loss = tf.reduce_mean(x)
    tf.debugging.Assert(tf.logical_not(tf.math.is_nan(loss)), ["loss is NaN"])
    return loss
```

## Fix

Uses `tf.debugging.Assert`. Not safe: callers see `InvalidArgumentError` instead of the original
exception.
"""

import libcst as cst

from eagereye.rule import (
    Editor,
    Facts,
    Finding,
    Fix,
    Note,
    Raise,
    Rule,
    Severity,
    Site,
    blocks,
    quoted,
)
from eagereye.rules.tracing._conditionals import assert_in_graph

rule = Rule("raise-in-tensor-branch", Severity.ERROR, errors=[r"in user code: .*\* raise \w+"])


@rule.on(Raise, traced=True)
def check(event: Raise, facts: Facts) -> Finding | None:
    context = event.context
    arms = context.arms_since(context.frame.time) if context.frame else []
    if not (context.is_converted and arms and arms[-1].is_graph_branch):
        return None
    test = arms[-1].site
    return Finding(
        event.site,
        f"Both sides of {quoted(test)} are traced, so this raises whatever the data",
        notes=[Note(test, "this is a tensor")],
        fixes=[Fix.unsafe("Use `tf.debugging.Assert`", use_assert, event.site, test)],
    )


def use_assert(editor: Editor, raising: Site, test: Site) -> None:
    statement, node, block = test.statement, test.statement.node, blocks.block_owner(raising)
    is_elif = statement.parent is not None and isinstance(statement.parent.node, cst.If)
    if not isinstance(node, cst.If) or is_elif or block is None or len(blocks.body_of(block)) > 1:
        raise editor.decline("the branch does more than raise")
    error = cst.ensure_type(raising.node, cst.Raise).exc
    message = (
        raising.at(error.args[0].value) if isinstance(error, cst.Call) and error.args else None
    )
    if block == statement and not isinstance(node.orelse, cst.If):
        condition, kept = (
            "{tensorflow.logical_not}({test})",
            node.orelse and statement.at(node.orelse),
        )
    elif block.node is node.orelse:
        condition, kept = "{test}", statement
    else:
        raise editor.decline("it is not directly under the test")
    if kept:
        rest = "\n".join(
            each.outer_text.replace(f"\n{each.indentation}", "\n") for each in blocks.body_of(kept)
        )
        editor.insert_after(statement, "{rest}", rest=rest)
    assert_in_graph(editor, statement, condition, test, message)
