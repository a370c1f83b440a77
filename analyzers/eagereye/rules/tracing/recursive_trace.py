"""Traced code calls itself, and only a tensor could stop it.

Both sides of a test on a tensor are traced, so the base case never ends the recursion: tracing goes
on until Python's stack runs out. Recursion that a Python value ends is fine, except in 2.0, where a
`tf.function` that calls itself never returns.

## Wrong

```python
@tf.function
def shrink(x):
    if tf.norm(x) > 1.0:
        return shrink(x / 2.0)
    return x
```

## Right

```python
@tf.function
def shrink(x):
    while tf.norm(x) > 1.0:
        x = x / 2.0
    return x
```

## Fix

There is none: the function has to be rewritten as a loop.
"""

import libcst as cst

from eagereye.rule import Facts, Finding, Note, Recursion, Rule, Severity

rule = Rule("recursive-trace", Severity.ERROR, errors=["maximum recursion depth exceeded"])


@rule.on(Recursion, traced=True)
def check(call: Recursion, facts: Facts) -> Finding | None:
    context, trace = call.context, call.context.trace
    assert trace
    if (
        facts.target.is_early_2x
        and trace.time > call.since
        and trace.outer.trace
        and trace.outer.trace.key is trace.key
    ):
        return Finding(
            call.site, f"In {facts.target.label} a `tf.function` that calls itself never returns"
        )
    arms = context.arms_since(call.since)
    has_python_loop = any(
        loop.time >= call.since and not loop.is_graph_loop for loop in context.loops
    )
    if not arms or has_python_loop or not all(arm.is_graph_branch for arm in arms):
        return None
    if not (
        context.is_converted or trace.outer.is_converted or isinstance(arms[-1].site.node, cst.Call)
    ):
        return None
    return Finding(
        call.site,
        "Both sides of a test on a tensor are traced, "
        f"so `{call.function.name}` calls itself without end",
        notes=[Note(arms[-1].site, "only this test could stop it")],
    )
