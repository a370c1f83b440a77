"""`tf.function` is applied to the same function in every round of a loop.

Each `tf.function` keeps its own graphs. One that is made anew in each round is traced anew in each
round, which usually takes far longer than the work itself. The results are right.

## Wrong

```python
for batch in range(100):

    @tf.function
    def step(x):
        return x * 2.0

    step(tf.ones(2))
```

## Right

```python
@tf.function
def step(x):
    return x * 2.0


for batch in range(100):
    step(tf.ones(2))
```

## Fix

Moves it above the loop. Not safe: what the function does in Python then happens once, not in every
round.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Function,
    Kind,
    Load,
    Loop,
    Rule,
    Severity,
    Site,
    Store,
    Wrapper,
    bound_names,
    function_in,
)
from eagereye.rules.tracing._classes import names_in

rule = Rule("retrace-in-loop", Severity.INFORMATION, errors=["triggered tf.function retracing"])


@rule.on(Call, "tf.function", "tf.function().__call__")
def check(call: Call, facts: Facts) -> Finding | None:
    wrapper, loop = call.result, call.context.loops[-1] if call.context.loops else None
    if not (loop and loop.frame is call.context.frame and isinstance(wrapper, Wrapper)):
        return None
    function, is_statement = function_in(wrapper), isinstance(loop.site.node, cst.For | cst.While)
    if not (function and is_statement and wrapper.origin) or call.context.trace:
        return None
    if call.context.arms_since(loop.time) or depends_on_round(call, function, loop, facts):
        return None
    return Finding(
        wrapper.origin,
        f"`{function.name}` gets a new `tf.function` in each round, "
        "so it is traced again each time",
        fixes=[
            Fix.unsafe("Move it above the loop", move_above, call.site, loop.site, function.name)
        ],
    )


def depends_on_round(call: Call, function: Function, loop: Loop, facts: Facts) -> bool:
    is_written_inside = loop.site.contains(function.site)
    mentioned = names_in(function.site if is_written_inside else call.site) - set(
        function.parameters
    )
    if is_written_inside and isinstance(function.node, cst.FunctionDef):
        mentioned -= bound_names([function.node.body]) | {function.name}
    if mentioned & loop.rebinds:
        return True
    events = facts.between(loop.time, loop.end)
    changed = {each.place for each in events if isinstance(each, Store) and not each.context.trace}
    return any(
        (isinstance(each, Load) and each.context.trace and each.place in changed)
        or (
            isinstance(each, Call)
            and each.result.must_be(Kind.LAYER | Kind.OPTIMIZER)
            and each.result.origin == each.site
        )
        for each in events
    )


def move_above(editor: Editor, wrapping: Site, loop: Site, name: str) -> None:
    statement = wrapping.statement
    node = statement.node
    if not isinstance(node, cst.FunctionDef) and name in bound_names([loop.node]):
        raise editor.decline("the function itself is defined in the loop")
    if isinstance(node, cst.FunctionDef) or (
        isinstance(node, cst.Assign) and node.value is wrapping.node
    ):
        editor.move_before(statement, loop)
    else:
        traced = editor.fresh_name(wrapping, f"traced_{name}")
        editor.insert_before(loop, f"{traced} = {{wrapping}}", wrapping=wrapping)
        editor.replace(wrapping, traced)
