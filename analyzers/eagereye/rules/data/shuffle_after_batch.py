"""A dataset is shuffled only after it is batched.

`shuffle` then moves whole batches, and each batch holds the same examples in every epoch. If the
data is sorted by class, every batch holds one class. Nothing raises, in any 2.x release; the model
just trains worse. Batching to cut sequences that are batched again later is fine, and so is a
shuffle on both sides.

## Wrong

```python
dataset = tf.data.Dataset.range(1000).batch(32).shuffle(1000)
```

## Right

```python
dataset = tf.data.Dataset.range(1000).shuffle(1000).batch(32)
```

## Fix

Moves `shuffle` in front of `batch`. That is not safe: its buffer then counts examples instead of
batches, and may need to be larger.
"""

from eagereye.rule import Call, Dataset, Facts, Finding, Kind, Note, Rule, Severity, leaves
from eagereye.rules.data._moves import fixes_moving_up, name_of
from eagereye.rules.data._pipeline import (
    BATCHING,
    PASSING,
    SELECTING,
    downstream,
    may_go_on_unseen,
    upstream,
)

rule = Rule("shuffle-after-batch", Severity.WARNING)

_KEEPS_ORDER = PASSING | SELECTING | {"map", "enumerate"}
_REGROUPS = BATCHING | {"unbatch", "rebatch", "flat_map", "interleave", "window", "apply"}
_REGROUPS |= {"bucket_by_sequence_length", "group_by_window"}
_ORDERED_SOURCES = {"range", "from_tensor_slices", "TextLineDataset", "TFRecordDataset"}


@rule.on(Call, "tf.data.Dataset.shuffle")
def check(call: Call, facts: Facts) -> Finding | None:
    shuffle = call.result
    if facts.target.is_1x or not (call.receiver and isinstance(shuffle, Dataset)):
        return None
    chain = [shuffle, *upstream(call.receiver, _KEEPS_ORDER)]
    batch = chain[-1]
    if batch.method not in BATCHING or batch.arguments.constant(0) == 1:
        return None
    after = downstream(shuffle, facts)
    if (
        not _is_in_fixed_order(batch)
        or any(stage.method in _REGROUPS for stage in after)
        or may_go_on_unseen(after, facts)
    ):
        return None
    return Finding(
        name_of(shuffle),
        "This shuffles whole batches, so each batch holds the same examples in every epoch",
        notes=[Note(name_of(batch), "the examples are batched here, in their original order")],
        fixes=fixes_moving_up(f"Shuffle before `{batch.method}`", chain, facts),
    )


def _is_in_fixed_order(stage: Dataset) -> bool:
    """Whether all that `stage` draws from is in sight, and nothing there shuffles."""
    for parent in stage.parents:
        source = next(reversed(upstream(parent, _KEEPS_ORDER | BATCHING)), None)
        if source is None:
            return False
        if source.method in ("zip", "concatenate"):
            is_fixed = _is_in_fixed_order(source)
        else:
            # The file names may come from a dataset that shuffles them.
            given = (leaf for each in source.arguments for leaf in leaves(each.value))
            is_fixed = source.method in _ORDERED_SOURCES and not any(
                leaf.may_be(Kind.DATASET) for leaf in given
            )
        if not is_fixed:
            return False
    return bool(stage.parents)
