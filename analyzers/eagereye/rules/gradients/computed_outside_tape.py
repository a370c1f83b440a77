"""A step between a gradient's source and its target runs where the tape does not record it.

A tape knows only what ran inside its block. If the forward pass comes before the block, or the loss
is scaled, summed or indexed after it, the chain is broken and the gradient is `None`, with no
error. That shows later, often as `No gradients provided for any variable`. This is so in every 2.x
release.

## Wrong

```python
def gradients(model, x, y):
    with tf.GradientTape() as tape:
        errors = tf.square(model(x) - y)
    loss = tf.reduce_mean(errors)
    return tape.gradient(loss, model.trainable_variables)
```

## Right

```python
def gradients(model, x, y):
    with tf.GradientTape() as tape:
        errors = tf.square(model(x) - y)
        loss = tf.reduce_mean(errors)
    return tape.gradient(loss, model.trainable_variables)
```

## Fix

Moves the step into the block. That is not safe: it changes what is trained.
"""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    DIFFERENTIATIONS,
    Call,
    Cause,
    Editor,
    Facts,
    Finding,
    Fix,
    Note,
    Rule,
    Severity,
    Site,
    Step,
    Tape,
    blocks,
    differentiation,
    leaves,
    quoted,
)
from eagereye.rules.gradients._tapes import (
    NO_GRADIENTS,
    name_of,
    outcome_for,
    site_beside,
    taken_here,
)

rule = Rule("computed-outside-tape", Severity.WARNING, errors=[NO_GRADIENTS])


@rule.on(Call, *DIFFERENTIATIONS)
def check(call: Call, facts: Facts) -> Iterator[Finding]:
    found = differentiation(call, facts)
    for cause, step, source in found.breaks if found else ():
        if cause is not Cause.UNRECORDED or not found:
            continue
        entry = found.tape.entry_before(step.time) or found.tape.entries[0]
        site = site_beside(step, entry.context)
        is_paused = entry.block in step.context.blocks
        side = "before" if found.tape.is_before(step) else "after"
        tape = name_of(call)
        when = f"while {tape} is paused" if is_paused else f"{side} the block of {tape}"
        arguments = (site, entry.block.site, call, _unrecorded_sites(call, found.tape, step))
        yield Finding(
            site,
            f"{quoted(site)} runs {when} and is not recorded, so {outcome_for(call, source)}",
            [Note(entry.site, "the tape records this block"), taken_here(call)],
            [] if is_paused else [Fix.unsafe("Move it into the `with` block", move_in, *arguments)],
        )


def _unrecorded_sites(call: Call, tape: Tape, first: Step) -> list[Site]:
    """Those on the way to the target, from `first` on."""
    target = call.arguments.value(0)
    steps = {each.step for leaf in (leaves(target) if target else ()) for each in leaf.ancestors()}
    context = tape.entries[0].context
    return [
        site_beside(step, context)
        for step in steps
        if step and step.time >= first.time and not tape.records(step)
    ]


def move_in(editor: Editor, site: Site, block: Site, call: Call, unrecorded: list[Site]) -> None:
    """Everything between the step and the block moves too, so that the order stays."""
    statements = blocks.neighbours(block)
    position = statements.index(block)

    def index_of(inner: Site) -> int | None:
        return next((i for i, each in enumerate(statements) if each.contains(inner)), None)

    first, taken, target = index_of(site), index_of(call.site), call.arguments.get(0)
    if first is None or target is None:
        raise editor.decline()
    if first < position:
        editor.move_into(statements[first:position], block, first=True)
        return
    needed = {index for each in unrecorded if (index := index_of(each)) is not None}
    end = max(needed - {taken}, default=position) + 1
    if taken is not None and end > taken:
        raise editor.decline()
    if taken in needed:
        if not isinstance(statements[taken].node, cst.BaseSmallStatement):
            raise editor.decline()
        end = taken
    if end > position + 1:
        editor.move_into(statements[position + 1 : end], block)
    if taken in needed:
        name = editor.fresh_name(site, "target")
        editor.insert_last(block, "{name} = {target}", name=name, target=target.site)
        editor.replace(target.site, name)
