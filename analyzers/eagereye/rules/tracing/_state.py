"""Which calls bring new variables into being."""

from eagereye.rule import (
    LAYERS,
    Call,
    Contents,
    Context,
    Keras,
    Kind,
    Object,
    Stateful,
    Value,
    Variable,
    layer_table,
)

_MAKERS = (".Variable", ".variable", ".add_weight", ".add_variable")


def state_made_by(call: Call) -> Stateful | None:
    """The variable that a call makes, or the object whose variables it makes."""
    result, name = call.result, call.name or ""
    if name == "keras.layers.Layer.__call__":
        layer = call.receiver
        return layer if isinstance(layer, Object) and _has_stock_weights(layer) else None
    if isinstance(result, Variable):
        return result if name.endswith(_MAKERS) else None
    if not (isinstance(result, Object) and result.origin == call.site and call.receiver is None):
        return None
    is_generator = name.startswith("tf.random.Generator")
    return (
        result
        if is_generator or result.must_be(Kind.METRIC) or layer_table.holds_seed(result)
        else None
    )


def _has_stock_weights(layer: Value, depth: int = 4) -> bool:
    if not isinstance(layer, Object):
        return False
    held = layer.slots.get(LAYERS)
    parts = [*(held.items if isinstance(held, Contents) else ()), layer.setting("layer")]
    return layer_table.has_weights(layer) or any(
        part and depth and not _is_older(part, layer) and _has_stock_weights(part, depth - 1)
        for part in parts
    )


def _is_older(part: Value, model: Object) -> bool:
    """A model that only strings together layers made elsewhere has no weights of its own."""
    return isinstance(part, Object) and (
        part.birth.run is not model.birth.run
        or part.birth.context.trace is not model.birth.context.trace
    )


def is_locked(context: Context) -> bool:
    """Keras 3 refuses new state on a layer whose own `build` has run, even behind a guard."""
    layer, frame = context.layers[-1] if context.layers else None, context.frame
    if not (layer and layer.cls and frame and frame.receiver is layer) or context.runs_once:
        return False
    members = layer.cls.chunk.members if layer.cls.chunk else ()
    return layer.keras is Keras.KERAS_3 and any(member.name == "build" for member in members)
