"""Keras 3 refuses the ending of a model's file name.

Keras 3 chooses the format by the extension, and raises `ValueError` for any other, often after
training has finished. Up to TensorFlow 2.15 any name was accepted.

| Call | Endings |
|---|---|
| `model.save`, `load_model` | `.keras`, `.h5`, `.hdf5` |
| `ModelCheckpoint` | `.keras`, `.h5` |
| `save_weights`, `ModelCheckpoint(save_weights_only=True)` | `.weights.h5` |
| `load_weights` | `.weights.h5`, `.h5`, `.keras` |

## Wrong

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.save("regressor")
```

## Right

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.save("regressor.keras")
```

## Fix

Changes the extension of a save, and of the loads of that path in the same file; or writes a
SavedModel with `model.export`. Neither is safe: whatever else reads the file must change too. A
load alone has no fix, as the old file must be converted.
"""

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Rule,
    Severity,
    Symbol,
    quoted,
)
from eagereye.rules.keras import _model_files as files

rule = Rule(
    "save-path-extension",
    Severity.ERROR,
    errors=[
        r"Invalid filepath extension for saving",
        r"must end in `\.(weights\.h5|keras)`",
        r"File format not supported: filepath=",
    ],
)


@rule.on(Call, *files.SAVES, *files.LOADS)
def check(call: Call, facts: Facts) -> Finding | None:
    holder, path = call.receiver or call.result, call.arguments.get("filepath")
    keras = call.callee.keras if isinstance(call.callee, Symbol) else getattr(holder, "keras", None)
    accepted = files.accepted_by(call)
    if keras is not Keras.KERAS_3 or not (path and accepted):
        return None
    if not files.is_refused(path.value, accepted) or not call.arguments.lacks("zipped"):
        return None
    if call.context.depends_on_release or call.context.handles("ValueError"):
        return None
    method = str(call.name).rpartition(".")[2]
    fixes = []
    if call.name in files.SAVES:
        paths = [path, *files.readers_of(path, facts)]
        title = f"End the path in `{accepted[0]}`"
        fixes.append(Fix.unsafe(title, files.change_extension, paths, accepted[0]))
    if method == "save" and len([*call.arguments]) == len(call.arguments.positional) == 1:
        fixes.append(Fix.unsafe("Write a SavedModel with `export`", use_export, call))
    return Finding(
        path.site,
        f"`{method}` raises in Keras 3, because {quoted(path.site)} does not end in "
        f"`{accepted[0]}`" + (" or `.h5`" if ".h5" in accepted else ""),
        fixes=fixes,
    )


def use_export(editor: Editor, call: Call) -> None:
    if not (call.callee_site and call.receiver_site):
        raise editor.decline()
    editor.replace(call.callee_site, "{model}.export", model=call.receiver_site)
