"""Values that the constructors of losses, optimizers and layers no longer accept."""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Kind,
    Object,
    Operand,
    Scalar,
    Site,
    keywords,
    symbols,
    walk,
)
from eagereye.rules.api._arguments import keyword_site, replace
from eagereye.rules.api._guards import release_label


def refused_values(call: Call, made: Object, facts: Facts) -> Iterator[Finding]:
    arguments = call.arguments
    if made.kinds & Kind.OPTIMIZER and (epsilon := arguments.get("epsilon")):
        is_new = symbols.keras_release(made.keras, facts.target) >= keywords.NEW_OPTIMIZERS
        if epsilon.value.must_be(Kind.NONE) and is_new and ".legacy." not in (made.api or ""):
            message = (
                f"`epsilon=None` makes training fail in {release_label(made.keras, '', facts)}"
            )
            yield Finding(epsilon.site, message, fixes=_default(epsilon, "epsilon", "1e-7"))
    if made.keras is not Keras.KERAS_3:
        return
    if made.kinds & Kind.LOSS and (reduction := arguments.get("reduction")):
        value = reduction.value
        if value.constant == "auto" or getattr(value, "name", "") == "keras.losses.Reduction.AUTO":
            fixes = _default(reduction, "reduction", '"sum_over_batch_size"')
            yield Finding(reduction.site, "Keras 3 has no `auto` reduction", fixes=fixes)
    if made.kinds & Kind.LAYER and (name := arguments.get("name")):
        value = name.value
        text = value.tail.constant if isinstance(value, Scalar) and value.tail else value.constant
        if isinstance(text, str) and "/" in text:
            fix = Fix.unsafe("Use `_` instead", _without_slashes, name.site)
            yield Finding(name.site, "In Keras 3, a layer's name cannot hold `/`", fixes=[fix])


def _default(operand: Operand, keyword: str, default: str) -> list[Fix]:
    """The value may be written elsewhere, as the default of a subclass's own parameter."""
    origin = operand.value.origin or operand.site
    if origin == operand.site and keyword_site(operand, keyword):
        return [Fix.safe(f"Remove `{keyword}`", Editor.remove_argument, origin)]
    is_own = origin == operand.site or (origin.parent and isinstance(origin.parent.node, cst.Param))
    return (
        [Fix(f"Use {default}", origin == operand.site, replace, (origin, default))]
        if is_own
        else []
    )


def _without_slashes(editor: Editor, name: Site) -> None:
    for node in walk(name.node):
        if isinstance(node, cst.SimpleString | cst.FormattedStringText) and "/" in node.value:
            editor.replace(name.at(node), "{text}", text=node.value.replace("/", "_"))
