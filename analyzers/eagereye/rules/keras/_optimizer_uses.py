"""The times at which an optimizer is put to work, and on what."""

from typing import NamedTuple

from eagereye.rule import (
    OWN_STEP,
    Call,
    Container,
    Facts,
    Object,
    Site,
    Stateful,
    Value,
    Variable,
    keras_parts,
    layer_table,
    leaves,
)
from eagereye.rules.keras._calls import last_compile

FITS = ("keras.Model.fit", "keras.Model.train_on_batch")
UPDATES = tuple(
    f"keras.optimizers.Optimizer.{name}" for name in ("apply_gradients", "apply", "minimize")
)


class Use(NamedTuple):
    call: Call
    optimizer: Object
    mention: Site
    """Where the optimizer is named: in `compile`, or before `.apply_gradients`."""
    trained: list[Value]
    """Models, layers and single variables."""


def use_in(call: Call, facts: Facts) -> Use | None:
    """For a call of one of `FITS` or `UPDATES`."""
    if call.name in FITS:
        model = call.receiver
        if not isinstance(model, Object) or OWN_STEP in model.slots:
            return None
        compilation = last_compile(model, call, facts)
        given = compilation.arguments.get("optimizer") if compilation else None
        if given and isinstance(given.value, Object):
            return Use(call, given.value, given.site, [model])
        return None
    if not (isinstance(call.receiver, Object) and (mention := call.receiver_site)):
        return None
    weights = _updated(call)
    trained = [
        keras_parts.owner_of(each) if isinstance(each, Variable) else each for each in weights
    ]
    return Use(call, call.receiver, mention, trained)


def _updated(call: Call) -> list[Value]:
    if call.name != UPDATES[0]:
        return list(leaves(call.arguments.value(1) or call.result))
    pairs = call.arguments.value(0) or call.result
    weights = []
    for pair in pairs.contents.items if isinstance(pairs, Container) else (pairs,):
        is_pair = isinstance(pair, Container) and len(pair.contents.items) == 2
        weights.append(pair.contents.items[1] if is_pair and isinstance(pair, Container) else pair)
    return weights


def covered_by(use: Use) -> set[Stateful] | None:
    """All that the use may have trained; `None` when some of it is unknown."""
    wholes = [each for each in use.trained if isinstance(each, Object | Variable)]
    if not wholes or len(wholes) < len(use.trained):
        return None
    return {part for whole in wholes for part in keras_parts.parts(whole)}


def certainly_trained(use: Use) -> list[Stateful]:
    """The layers and variables that certainly bring trainable weights to the use."""
    return [
        part
        for whole in use.trained
        if isinstance(whole, Object | Variable)
        for part in keras_parts.parts(whole, keras_parts.may_be_frozen)
        if (isinstance(part, Object) and layer_table.has_weights(part))
        or (isinstance(part, Variable) and (part is whole or part.holder))
    ]
