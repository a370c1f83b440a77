"""Keras's cross-entropy losses, however they are named, and what each expects."""

from typing import NamedTuple

from eagereye.rule import Call, Editor, Fix, Kind, Object, Site, Symbol, Value
from eagereye.rules.keras._calls import set_parameter

CLASS_OF = {
    "binary_crossentropy": "BinaryCrossentropy",
    "categorical_crossentropy": "CategoricalCrossentropy",
    "sparse_categorical_crossentropy": "SparseCategoricalCrossentropy",
    "binary_focal_crossentropy": "BinaryFocalCrossentropy",
    "categorical_focal_crossentropy": "CategoricalFocalCrossentropy",
}
FUNCTIONS = tuple(
    f"keras.{module}.{name}"
    for module in ("losses", "backend", "ops")
    for name in CLASS_OF
    if module != "ops" or "focal" not in name
)
RAW_OPS = tuple(
    f"tf.nn.{kind}_cross_entropy_with_logits"
    for kind in ("softmax", "sparse_softmax", "sigmoid", "weighted")
)


class CrossEntropy(NamedTuple):
    site: Site
    from_logits: bool
    flip: Fix


def cross_entropy(loss: Value, site: Site) -> CrossEntropy | None:
    """For a loss object, or a name or function given to `compile` at `site`."""
    if isinstance(loss, Object):
        is_stock = loss.kinds & Kind.LOSS and not loss.cls and loss.class_name in CLASS_OF.values()
        flag = loss.arguments.constant("from_logits", False)
        if not (is_stock and loss.origin and isinstance(flag, bool)):
            return None
        fix = Fix.unsafe(_title(flag), set_parameter, loss, "from_logits", str(not flag))
        return CrossEntropy(loss.origin, flag, fix)
    name = loss.name.removeprefix("keras.losses.") if isinstance(loss, Symbol) else loss.constant
    cls = CLASS_OF.get(name, name) if isinstance(name, str) else None
    if cls not in CLASS_OF.values():
        return None
    return CrossEntropy(site, False, Fix.unsafe(_title(False), _use_class, site, cls))


def called_cross_entropy(call: Call) -> CrossEntropy | None:
    """For a call of one of `FUNCTIONS`."""
    flag = call.arguments.constant("from_logits", False)
    if not isinstance(flag, bool):
        return None
    return CrossEntropy(call.site, flag, Fix.unsafe(_title(flag), _pass_flag, call, not flag))


def _title(flag: bool) -> str:
    return f"Use `from_logits={not flag}`"


def _use_class(editor: Editor, site: Site, cls: str) -> None:
    editor.replace(site, f"{{keras.losses.{cls}}}(from_logits=True)")


def _pass_flag(editor: Editor, call: Call, flag: bool) -> None:
    if given := call.arguments.get("from_logits"):
        editor.replace(given.site, str(flag))
    else:
        editor.add_argument(call.site, f"from_logits={flag}")
