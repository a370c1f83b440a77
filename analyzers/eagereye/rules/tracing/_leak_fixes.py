"""The ways to keep a value from traced code without keeping its graph tensor."""

import libcst as cst

from eagereye.rule import Editor, Facts, Fix, Kind, Site, Store, dtype_of, shape_of
from eagereye.rules.tracing._assigning import (
    all_writes,
    is_keras_3_layer,
    later_reads,
    sets_up,
    use_assign,
)
from eagereye.rules.tracing._classes import add_to_constructor, class_of
from eagereye.rules.tracing._readers import Reading

_LOSS_WORDS = ("loss", "penalty", "cost", "regular", "kl")


def fixes_for(store: Store, reading: Reading, facts: Facts) -> list[Fix]:
    if store.source is None or not store.value.must_be(Kind.TENSOR):
        return []
    if reading is Reading.CACHED or store.context.runs_once:
        fix = Fix.unsafe("Make it under `tf.init_scope`", lift, store)
        return [fix] if _is_constant(store) else []
    writes = all_writes(store.place, facts)
    fixes = [
        Fix.unsafe("Keep it in a variable", use_variable, store, writes, later_reads(store, facts))
    ]
    frame = store.context.frame
    is_in_call = frame and frame.function.name == "call" and frame.receiver is store.place.owner
    if reading is Reading.NONE and is_in_call and store.place.owner.must_be(Kind.LAYER):
        is_loss = any(word in store.place.name.lower() for word in _LOSS_WORDS)
        if is_loss or shape_of(store.value).rank == 0:
            fixes.insert(
                0 if is_loss else 1, Fix.unsafe("Pass it to `add_loss`", use_add_loss, store)
            )
    return fixes


def _is_constant(store: Store) -> bool:
    """Whether every graph tensor that it needs is made by this very statement."""
    parts = [
        each for each in store.value.ancestors() if each.may_be(Kind.FROM_TRACE | Kind.VARIABLE)
    ]
    return all(each.step and store.site.statement.contains(each.step.site) for each in parts)


def lift(editor: Editor, store: Store) -> None:
    editor.wrap_in_block(store.site.statement, "with {tensorflow.init_scope}():")


def use_add_loss(editor: Editor, store: Store) -> None:
    if store.source is None or store.operator:
        raise editor.decline()
    editor.replace(store.site.statement, "self.add_loss({loss})", loss=store.source)


def use_variable(editor: Editor, store: Store, writes: list[Store], reads: list[Site]) -> None:
    others = [each for each in writes if each.site != store.site]
    if len(others) > 1 or not all(each.source and sets_up(each) for each in others):
        raise editor.decline("it has other writers")
    first = others[0] if others else None
    if first and first.source and first.value.must_be(Kind.TENSOR | Kind.FLOAT):
        variable = "keras.Variable" if is_keras_3_layer(store.place) else "tensorflow.Variable"
        editor.wrap(first.source, variable, "trainable=False")
    elif first and first.source:
        editor.replace(first.source, _new_variable(editor, store))
    elif (cls := class_of(store.site.enclosing(cst.FunctionDef))) and store.site.text.startswith(
        "self."
    ):
        add_to_constructor(editor, cls, f"{store.site.text} = {_new_variable(editor, store)}")
    else:
        raise editor.decline("there is nowhere to make the variable")
    use_assign(editor, store, reads)


def _new_variable(editor: Editor, store: Store) -> str:
    dtype, is_scalar = dtype_of(store.value) or "float32", shape_of(store.value).rank == 0
    options = "trainable=False" if dtype == "float32" else f'dtype="{dtype}", trainable=False'
    if store.place.owner.must_be(Kind.LAYER) and is_scalar:
        return f'self.add_weight(shape=(), initializer="zeros", {options})'
    if is_keras_3_layer(store.place) or dtype in ("bool", "string"):
        raise editor.decline("its shape or first value is not known")
    shape = "" if is_scalar else "shape={tensorflow.TensorShape}(None), "
    return f"{{tensorflow.Variable}}({'0.0' if 'float' in dtype else '0'}, {shape}{options})"
