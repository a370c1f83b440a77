"""Which functions need a tensor's value, and how to do without them."""

from eagereye.rule import (
    SHARED_KEYWORDS,
    Call,
    Editor,
    Facts,
    Fix,
    Site,
    quoted,
    tensorflow_equivalent,
)

_READERS = ("keras.backend.eval", "keras.backend.get_value", "keras.ops.convert_to_numpy")
_LIBRARIES = ("numpy.", "math.", "sklearn.metrics.", "scipy.", "cv2.")
_FILE_OPENERS = ("builtins.open", "PIL.Image.open", "keras.utils.load_img")
NEED_VALUES = (*_LIBRARIES, *_FILE_OPENERS, *_READERS)


def fixes_for_method(call: Call, tensor: Site, facts: Facts) -> list[Fix]:
    """Dropping `.numpy()` cures nothing if what comes next needs the value too."""
    if any(isinstance(use, Call) and _needs_value(use, call) for use in facts.uses(call.result)):
        return []
    return [Fix.unsafe("Remove `.numpy()`", keep_only, call.site, tensor)]


def _needs_value(use: Call, conversion: Call) -> bool:
    name = use.name or ""
    if use.receiver is conversion.result or name.startswith(("builtins.bytes", "builtins.str")):
        return True
    return name.startswith(NEED_VALUES) and tensorflow_equivalent(name) is None


def fixes_for(call: Call, callee: Site, tensor: Site) -> list[Fix]:
    if call.name in ("builtins.float", *_READERS):
        return [Fix.unsafe(f"Remove {quoted(callee)}", keep_only, call.site, tensor)]
    if call.name == "builtins.int":
        return [Fix.unsafe("Use `tf.cast`", use_cast, call.site, tensor)]
    is_numpy = (call.name or "").startswith(("numpy.", "math."))
    path = tensorflow_equivalent(call.name or "") if is_numpy else None
    is_logarithm_with_base = call.name == "math.log" and len(call.arguments.positional) > 1
    if (
        path is None
        or is_logarithm_with_base
        or not SHARED_KEYWORDS.issuperset(call.arguments.keywords)
    ):
        return []
    return [Fix.unsafe(f"Use `tf.{path.partition('.')[2]}`", Editor.replace, callee, f"{{{path}}}")]


def keep_only(editor: Editor, call: Site, tensor: Site) -> None:
    editor.replace(call, "{tensor}", tensor=tensor)


def use_cast(editor: Editor, call: Site, tensor: Site) -> None:
    editor.replace(call, "{tensorflow.cast}({tensor}, {tensorflow.int32})", tensor=tensor)
