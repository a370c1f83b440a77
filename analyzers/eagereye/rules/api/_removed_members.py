"""Findings for methods and attributes that a Keras or TensorFlow object no longer has."""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    Dataset,
    Facts,
    Finding,
    Fix,
    Keras,
    Kind,
    Load,
    Object,
    Severity,
    Store,
    Value,
    members,
    model_listing,
    quoted,
    symbols,
)
from eagereye.rules.api import _member_fixes as rewrite
from eagereye.rules.api._guards import release_label

HAS_HISTORY = Kind.OBJECT | Kind.KERAS_TENSOR | Kind.VARIABLE


def removed(load: Load, facts: Facts) -> members.RemovedMember | None:
    owner = load.place.owner
    name, keras = _class_of(owner), getattr(owner, "keras", None)
    found = members.removed_member(name, load.place.name, facts.target, keras) if name else None
    if found is None or not isinstance(owner, Object):
        return found
    if name == members.OPTIMIZER and keras is not Keras.KERAS_3:
        return None  # It may be one of the legacy optimizers.
    if isinstance(owner, Dataset) and not owner.is_version_2:
        return None
    if owner.cls and owner.cls.has_unknown_base:
        return None
    stores = facts.everywhere(Store, load.place.name)
    return None if any(each.place.may_alias(load.place) for each in stores) else found


def _class_of(value: Value) -> str | None:
    if isinstance(value, Object):
        classes = (n for n in value.lineage if symbols.kind_of(n) is symbols.SymbolKind.CLASS)
        return next(classes, None)
    if getattr(value, "keras", None) is not Keras.KERAS_3:
        return None
    return "keras.Variable" if value.must_be(Kind.VARIABLE) else "keras.KerasTensor"


def finding(load: Load, member: members.RemovedMember, facts: Facts) -> Finding:
    holder = model_listing(load.place.owner) or load.place.owner
    label = release_label(getattr(holder, "keras", None), "", facts)
    advice = f"use `{member.renamed_to}`" if member.renamed_to else member.advice
    ending = f"; {advice}" if advice else ""
    fixes = [*_fixes(load, member, facts)]
    if load.site.parent and isinstance(load.site.parent.node, cst.AssignTarget):
        text = f"Setting {quoted(load.site)} has no effect in {label}{ending}"
        return Finding(load.site, text, fixes=fixes, severity=Severity.WARNING)
    return Finding(load.site, f"{quoted(load.site)} is gone in {label}{ending}", fixes=fixes)


def _fixes(load: Load, member: members.RemovedMember, facts: Facts) -> Iterator[Fix]:
    site, parent, new = load.site, load.site.parent, member.renamed_to
    is_called = parent and isinstance(parent.node, cst.Call) and parent.node.func is site.node
    call = parent if is_called else None
    if not isinstance(site.node, cst.Attribute):
        return
    if call and new and member.name.endswith("_generator"):
        yield rewrite.generator_fix(call, member.name, new, facts)
    elif new:
        is_safe = member.name in ("lr", "reset_states")
        yield Fix(f"Use `{new}`", is_safe, rewrite.rename, (site, new))
    elif call:
        yield from rewrite.call_fixes(call, load, facts)


def is_tuple_shape(load: Load, facts: Facts) -> bool:
    """Whether the receiver is a shape that Keras 3 gives as a tuple, not a `TensorShape`."""
    shape, frame = load.place.owner, load.context.frame
    for read in facts.of(Load, "shape"):
        if read.value is shape:
            return _class_of(read.place.owner) == "keras.KerasTensor"
    if not (frame and frame.function.name == "build" and isinstance(load.site.node, cst.Attribute)):
        return False
    receiver = load.site.node.value
    return (
        getattr(frame.receiver, "keras", None) is Keras.KERAS_3
        and isinstance(receiver, cst.Name)
        and receiver.value in frame.function.parameters[1:2]
        and not any(each.context.frame is frame for each in facts.of(Store, receiver.value))
    )
