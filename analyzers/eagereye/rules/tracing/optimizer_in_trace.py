"""An optimizer is made in traced code, or a second one is handed to it.

An optimizer owns variables: a step counter, and slots such as momentum that it makes when first
applied. A `tf.function` may make variables only on its first trace. So it raises if it constructs
an optimizer, even plain `SGD`, and if it is later called with another optimizer whose slots do not
exist yet. In 2.0, and for `optimizers.legacy`, it raises once the new optimizer is applied.

## Wrong

```python
weight = tf.Variable(3.0)


@tf.function
def step(gradient):
    optimizer = keras.optimizers.Adam(0.1)
    optimizer.apply_gradients([(gradient, weight)])
```

## Right

```python
weight = tf.Variable(3.0)
optimizer = keras.optimizers.Adam(0.1)


@tf.function
def step(gradient):
    optimizer.apply_gradients([(gradient, weight)])
```

## Fix

Moves the optimizer out, uses `self.optimizer` in `train_step`, or gives a second optimizer a
`tf.function` of its own. Not safe: momentum now carries over from step to step.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Kind,
    Note,
    Object,
    Rule,
    Severity,
    Site,
    quoted,
)
from eagereye.rules.tracing._guards import is_guarded, outermost_constructor
from eagereye.rules.tracing._making_once import make_once
from eagereye.rules.tracing._optimizers import (
    applications,
    has_slots,
    is_traced_already,
    makes_variables,
)

rule = Rule(
    "optimizer-in-trace",
    Severity.ERROR,
    supersedes=["variable-in-trace", "graph-tensor-leak", "optimizer-reused"],
    errors=[
        "only supports singleton tf.Variables created on the first call",
        "tried to create variables on non-first call",
        "Creating variables on a non-first call",
    ],
)


@rule.on(Call, traced=True)
def check_construction(call: Call, facts: Facts) -> Finding | None:
    made, trace = call.result, call.context.enclosing_trace
    if not (made.kinds & Kind.OPTIMIZER and isinstance(made, Object) and trace):
        return None
    if made.origin != call.site or made.outlives(trace) or not makes_variables(made, facts):
        return None
    site, context = outermost_constructor(call.site, call.context, trace)
    if not facts.has_seen_all_of(made) or is_guarded(context, trace.outermost.time, facts):
        return None
    fixes = make_once(made, site, call, facts)
    if (frame := context.frame) and frame.function.name == "train_step" and site == call.site:
        is_model = frame.receiver is not None and frame.receiver.must_be(Kind.MODEL)
        fixes[:0] = [Fix.unsafe("Use `self.optimizer`", use_compiled, site)] if is_model else []
    return Finding(
        site,
        f"{quoted(site)} makes a new optimizer, with new variables, each time this code is traced, "
        "which TensorFlow refuses",
        fixes=fixes,
    )


def use_compiled(editor: Editor, site: Site) -> None:
    editor.replace(site, "self.optimizer")


@rule.on(Call, "tf.function.__call__")
def check_second_optimizer(call: Call, facts: Facts) -> Finding | None:
    for optimizer, site in call.arguments:
        if not (isinstance(optimizer, Object) and optimizer.kinds & Kind.OPTIMIZER):
            continue
        uses = applications(optimizer, facts)
        is_first_use = bool(uses) and call.start <= uses[0].time <= call.time
        is_fresh = (
            is_first_use and not facts.escapes(optimizer, call.start) and has_slots(optimizer)
        )
        if is_fresh and uses[0].context.trace and is_traced_already(call, optimizer, facts):
            return Finding(
                call.site,
                f"{quoted(site)} has not made its variables yet, and a `tf.function` that has "
                "already been traced with another optimizer may not make them",
                notes=[Note(uses[0].site, "it is first applied here")],
                fixes=[
                    Fix.unsafe("Give it a `tf.function` of its own", wrap_again, call, optimizer)
                ],
            )
    return None


def wrap_again(editor: Editor, call: Call, optimizer: Object) -> None:
    callee = call.callee_site
    if callee is None or not isinstance(callee.node, cst.Name):
        raise editor.decline()
    made_in = optimizer.birth.context.loops
    loops = [
        each
        for each in call.context.loops
        if each.frame is call.context.frame and each not in made_in
    ]
    name = editor.fresh_name(callee, callee.text)
    anchor = loops[0].site if loops else call.site
    editor.insert_before(anchor, f"{name} = {{tensorflow.function}}({callee.text}.python_function)")
    editor.replace(callee, name)
