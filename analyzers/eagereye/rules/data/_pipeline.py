"""The stages before and after a dataset, and what finally takes its elements."""

from collections.abc import Container, Iterator

from eagereye.rule import Call, Dataset, Event, Facts, Return, Store, Value

BATCHING = frozenset({"batch", "padded_batch", "ragged_batch"})
PASSING = frozenset({"cache", "prefetch", "with_options", "repeat", "take", "skip", "shard"})
"""Stages that hand on elements as they are, and in order."""
SELECTING = frozenset({"filter", "ignore_errors", "unique"})
KERAS_LOOPS = ("keras.Model.fit", "keras.Model.evaluate", "keras.Model.predict")


def last_name(event: Event) -> str:
    return (event.name or "").rpartition(".")[2]


def upstream(dataset: Value, through: Container[str | None]) -> list[Dataset]:
    """The stages that certainly lead to `dataset`, nearest first, itself included.

    The list ends with the first stage whose method is not among `through`, if that is in sight.
    """
    stages = []
    while isinstance(dataset, Dataset):
        stages.append(dataset)
        if dataset.method not in through or len(dataset.parents) != 1:
            break
        dataset = dataset.parents[0]
    return stages


def reshuffles(stage: Dataset) -> bool:
    """Whether the stage gives a new order each time that it is read."""
    switch = order_switch(stage)
    return switch is not None and stage.arguments.constant(switch) in (None, True)


def order_switch(stage: Dataset) -> str | None:
    """The parameter that, when false, makes a shuffling stage keep one order."""
    return {"shuffle": "reshuffle_each_iteration", "list_files": "shuffle"}.get(stage.method or "")


def children(stage: Dataset, facts: Facts) -> list[Dataset]:
    return [made for event in facts.uses(stage) if (made := _stage_made_by(event))]


def downstream(
    stage: Dataset, facts: Facts, through: Container[str | None] | None = None
) -> list[Dataset]:
    """The stage and all that draw from it, by any methods or only by those of `through`."""
    stages = [stage]
    for each in stages:
        stages += [
            child
            for child in children(each, facts)
            if child not in stages and (through is None or child.method in through)
        ]
    return stages


def consumers(stages: list[Dataset], facts: Facts) -> list[Event]:
    """What reads any of the stages, other than to name it or to build a further stage."""
    uses = dict.fromkeys(event for stage in stages for event in facts.uses(stage))
    return [
        event
        for event in uses
        if not (isinstance(event, Store | Return) or _stage_made_by(event) or _is_followed(event))
    ]


def keras_inputs(stages: list[Dataset], facts: Facts) -> Iterator[tuple[Call, str]]:
    """Each `fit`, `evaluate` or `predict` that takes one of the stages, and as which parameter."""
    for call in consumers(stages, facts):
        if isinstance(call, Call) and last_name(call) in ("fit", "evaluate", "predict"):
            given = {
                "x": call.arguments.value("x") or call.arguments.value(0),
                "validation_data": call.arguments.value("validation_data"),
            }
            for parameter, value in given.items():
                if value and any(option in stages for option in value.options):
                    yield call, parameter


def may_go_on_unseen(stages: list[Dataset], facts: Facts) -> bool:
    """Whether code out of sight may add stages to a pipeline that Keras does not take as it is."""
    if any(keras_inputs(stages, facts)):
        return False
    # The trail is lost after many optional stages, and on the way out of `interleave`'s function.
    contexts = [stage.birth.context for stage in stages]
    may_be_lost = not facts.log.is_script or any(each.arms or each.trace for each in contexts)
    return any(map(facts.escapes, stages)) or (may_be_lost and not consumers(stages, facts))


def _stage_made_by(event: Event) -> Dataset | None:
    if isinstance(event, Call) and isinstance(made := event.result, Dataset):
        return made if event.name and made.origin == event.site else None
    return None


def _is_followed(event: Event) -> bool:
    """A call of the project's own code, whose events show what it does with its arguments."""
    return isinstance(event, Call) and event.name is None and not event.is_opaque
