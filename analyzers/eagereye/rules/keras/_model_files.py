"""The file names that Keras 3 accepts, and changing one along with all that reads it."""

import re

from eagereye.rule import Call, Editor, Facts, Kind, Operand, Site, Value, path_ending

_WHOLE, _WEIGHTS = ".keras", ".weights.h5"
LOADS = {
    "keras.Model.load_weights": (_WEIGHTS, ".weights.json", _WHOLE, ".h5", ".hdf5"),
    "keras.models.load_model": (_WHOLE, ".h5", ".hdf5"),
}
SAVES = {
    "keras.Model.save": (_WHOLE, ".h5", ".hdf5"),
    "keras.models.save_model": (_WHOLE, ".h5", ".hdf5"),
    "keras.Model.save_weights": (_WEIGHTS, ".weights.json"),
    "keras.callbacks.ModelCheckpoint": (_WHOLE, ".h5"),
}
_OLD_EXTENSION = re.compile(r"""\.(h5|hdf5|ckpt|model|tf|keras|weights)(?=['"]+$)""")


def accepted_by(call: Call) -> tuple[str, ...] | None:
    """The endings that a call accepts, the preferred one first."""
    weights_only = call.arguments.constant("save_weights_only", False)
    if call.name == "keras.callbacks.ModelCheckpoint" and weights_only is not False:
        return (_WEIGHTS,) if weights_only is True else None
    return {**LOADS, **SAVES}[str(call.name)]


def is_refused(path: Value, accepted: tuple[str, ...]) -> bool:
    ending = path_ending(path)
    text = str(ending.value) if ending else ""
    if not text or text.endswith(accepted) or text.startswith("hf://"):
        return False
    # What comes before a tail such as "5" may complete an extension.
    may_be_completed = not text.startswith(".") and any(each.endswith(text) for each in accepted)
    return ending is path or not may_be_completed


def readers_of(path: Operand, facts: Facts) -> list[Operand]:
    """The paths in this file that are evidently the same, and are loaded."""
    return [
        other
        for call in facts.everywhere(Call, *LOADS, ".load_weights")
        if (other := call.arguments.get("filepath") or call.arguments.get(0))
        and other.site.path == path.site.path
        and _is_same(path, other)
    ]


def _is_same(path: Operand, other: Operand) -> bool:
    mine, theirs = path_ending(path.value), path_ending(other.value)
    if not (mine and theirs and _file_name(mine) == _file_name(theirs)):
        return False
    has_stem = _file_name(mine)[:1] not in ("", ".")
    return has_stem or mine.origin == theirs.origin or path.site.text == other.site.text


def _file_name(ending: Value) -> str:
    return str(ending.constant).rstrip("/").rpartition("/")[2]


def change_extension(editor: Editor, paths: list[Operand], extension: str) -> None:
    """An old extension is replaced where it is written. A bare name may also name a folder that
    other code uses, so it is extended only where it is passed."""
    changes: dict[Site, str] = {}
    for value, site in paths:
        ending = path_ending(value)
        literal = ending.origin if ending else None
        if literal and literal.path == site.path and _OLD_EXTENSION.search(literal.text):
            changes[literal] = _OLD_EXTENSION.sub(extension, literal.text)
        elif literal and site.contains(literal) and literal.text.endswith(("'", '"')):
            changes[literal] = re.sub(r"""/?(['"]+)$""", rf"{extension}\1", literal.text, count=1)
        elif value.must_be(Kind.STRING):
            changes[site] = ""
        else:
            raise editor.decline("text cannot be added to a path object")
    for site, code in changes.items():
        if code:
            editor.replace(site, "{code}", code=code)
        else:
            editor.replace(site, f'{{path}} + "{extension}"', path=site)
