"""`cache()` comes after a random step, so every epoch replays the first one.

A cache stores what reaches it during the first pass, and never runs the earlier stages again.
After `shuffle` it freezes the order, and after a `map` with random ops it freezes the
augmentation. No 2.x release raises. A later `shuffle` restores the order's variety, and a frozen
dataset is fine for validation.

## Wrong

```python
images = tf.data.Dataset.from_tensor_slices(tf.ones((100, 8, 8, 3)))
training = images.map(lambda image: tf.image.random_flip_left_right(image)).cache()
```

## Right

```python
images = tf.data.Dataset.from_tensor_slices(tf.ones((100, 8, 8, 3)))
training = images.cache().map(lambda image: tf.image.random_flip_left_right(image))
```

## Fix

Moves `cache()` in front of the random step. That is not safe: other things are then held in
memory, and any slow work in that step is done again each epoch.
"""

import re

from eagereye.rule import (
    LAYERS,
    Call,
    Contents,
    Dataset,
    Entry,
    Event,
    Facts,
    Finding,
    Note,
    Object,
    Rule,
    Severity,
    Site,
    Value,
    layer_table,
    quoted,
)
from eagereye.rules.data._moves import fixes_moving_up, name_of
from eagereye.rules.data._pipeline import (
    BATCHING,
    PASSING,
    SELECTING,
    downstream,
    keras_inputs,
    last_name,
    may_go_on_unseen,
    reshuffles,
    upstream,
)

rule = Rule("cache-after-random", Severity.WARNING)

_KNOWN_STEPS = (PASSING - {"cache"}) | BATCHING | SELECTING | {"map", "shuffle", "unbatch"}
_RANDOM_OP = re.compile(
    r"tf\.image\.random_\w+|tf\.nn\.dropout|tf\.random\.(Generator\.)?"
    r"(uniform|normal|truncated_normal|shuffle|categorical|gamma|poisson|binomial)"
)


@rule.on(Call, "tf.data.Dataset.cache")
def check(call: Call, facts: Facts) -> Finding | None:
    cache = call.result
    if facts.target.is_1x or not (call.receiver and isinstance(cache, Dataset)):
        return None
    chain = [cache, *upstream(call.receiver, _KNOWN_STEPS)]
    draws = {stage: site for stage in chain if (site := _random_draw(stage, facts))}
    shuffles = [stage for stage in chain if stage.method == "shuffle" and reshuffles(stage)]
    if not (draws or shuffles):
        return None
    after = downstream(cache, facts)
    uses = {(last_name(user), parameter) for user, parameter in keras_inputs(after, facts)}
    if may_go_on_unseen(after, facts) or (uses and ("fit", "x") not in uses):
        return None
    if any(stage.method in ("shuffle", "apply") for stage in after):
        shuffles = []
    frozen = [stage for stage in chain if stage in draws or stage in shuffles]
    if not frozen:
        return None
    notes = [Note(site, "this is drawn only during the first epoch") for site in draws.values()]
    notes += [Note(name_of(stage), "this shuffles only the first epoch") for stage in shuffles]
    what = f"results of {quoted(next(iter(draws.values())))}" if draws else "order"
    title = f"Cache before `{frozen[-1].method}`"
    return Finding(
        name_of(cache),
        f"`cache` stores the first epoch's random {what}, so every later epoch is the same",
        notes=notes,
        fixes=fixes_moving_up(title, chain[: chain.index(frozen[-1]) + 1], facts),
    )


def _random_draw(stage: Dataset, facts: Facts) -> Site | None:
    """A random op that the stage's function always runs on its elements."""
    if stage.method != "map":
        return None
    maps = facts.of(Call, "tf.data.Dataset.map", ".map")
    call = next((each for each in maps if each.result is stage), None)
    if call is None:
        return None
    events = facts.between(call.start, call.time)
    entry = next((event for event in events if isinstance(event, Entry)), None)
    given = entry.arguments.values() if entry else ()
    if given and all(use.site == call.site for value in given for use in facts.uses(value)):
        return None  # It makes up synthetic data, which is cached in order to keep it.
    for event in events:
        arms = event.context.arms_since(call.start)
        if _is_random(event) and all(arm.is_certain or arm.is_graph_branch for arm in arms):
            return event.site
    return None


def _is_random(event: Event) -> bool:
    if not isinstance(event, Call):
        return False
    if event.name == "keras.layers.Layer.__call__":
        return event.arguments.constant("training") is True and _augments(event.receiver)
    return _RANDOM_OP.fullmatch(event.name or "") is not None


def _augments(layer: Value | None) -> bool:
    if not isinstance(layer, Object):
        return False
    held = layer.slots.get(LAYERS)
    parts = [layer, *(held.items if isinstance(held, Contents) else ())]
    return any(
        isinstance(part, Object) and layer_table.stock_name(part).startswith("Random")
        for part in parts
    )
