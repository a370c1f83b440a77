"""A custom layer cannot be rebuilt from what is saved of it.

Saving a whole model records each layer's `get_config()`, and loading passes that to the
constructor. A parameter that `get_config` leaves out raises `TypeError` on loading if it is
required, and silently goes back to its default if it is not.

TensorFlow 2.15 and 2.22 write `get_config` for you when all the arguments are plain values, but
raise `NotImplementedError` on saving when one is an array or a layer. 2.0 and 2.10 need yours.

## Wrong

```python
class Shift(keras.layers.Layer):
    def __init__(self, offset=0.0, **kwargs):
        super().__init__(**kwargs)
        self.offset = offset

    def get_config(self):
        return super().get_config()


keras.Sequential([Shift(5.0)]).save("model.keras")
```

## Right

```python
class Shift(keras.layers.Layer):
    def __init__(self, offset=0.0, **kwargs):
        super().__init__(**kwargs)
        self.offset = offset

    def get_config(self):
        return {**super().get_config(), "offset": self.offset}


keras.Sequential([Shift(5.0)]).save("model.keras")
```

## Fix

Writes or extends `get_config`, when each parameter is kept unchanged on `self`. That is safe when
all are known to be plain values. Arrays and layers need converting by hand.
"""

from collections.abc import Callable

import libcst as cst

from eagereye.rule import (
    Editor,
    Facts,
    Finding,
    Fix,
    Kind,
    Note,
    Rule,
    Serialisation,
    Severity,
    dotted_name,
    leaves,
    walk,
)
from eagereye.rules.keras._constructors import base_calls, kept_attribute, named_parameters

rule = Rule(
    "missing-get-config",
    Severity.ERROR,
    errors=[r"must override `?get_config", r"deserializ.*missing \d+ required positional argument"],
)

_NOT_PLAIN = Kind.ARRAY | Kind.LAYER


@rule.on(Serialisation)
def check(saved: Serialisation, facts: Facts) -> Finding | None:
    layer, initialiser, method = saved.layer, saved.initialiser, saved.get_config
    if not (initialiser and layer.cls) or facts.target.is_1x:
        return None
    notes = [Note(saved.site, "the layer is recorded here")]
    parameters = {each.name.value: each for each in named_parameters(initialiser)}
    if method is None:
        arguments = [leaf for each in layer.arguments for leaf in leaves(each.value)]
        is_needed = any(each.kinds & _NOT_PLAIN for each in arguments) or (
            facts.target.tensorflow <= (2, 10) and parameters
        )
        if not is_needed or layer.api != "keras.layers.Layer":
            return None
        return Finding(
            layer.cls.site.at(cst.ensure_type(layer.cls.site.node, cst.ClassDef).name),
            f"`{layer.class_name}` has no `get_config` to record its arguments, so saving raises",
            notes,
            _fixes("Add `get_config`", add_method, saved, list(parameters)),
        )
    if saved.keys is None or saved.has_from_config:
        return None
    passed_on = {dotted_name(e.value) for call in base_calls(initialiser) for e in call.args}
    missing = [name for name in parameters if name not in saved.keys and name not in passed_on]
    if not missing:
        return None
    required = [name for name in missing if parameters[name].default is None]
    outcome = "loading raises" if required else "a loaded layer silently has the default"
    names = ", ".join(f"`{name}`" for name in required or missing)
    return Finding(
        method.name_site,
        f"The configuration of `{layer.class_name}` leaves out {names}, so {outcome}",
        notes,
        _fixes("Add what is missing", extend_method, saved, missing),
        None if required else Severity.WARNING,
    )


def _fixes(
    title: str, build: Callable[..., None], saved: Serialisation, names: list[str]
) -> list[Fix]:
    assert saved.initialiser
    kept = {name: kept_attribute(saved.initialiser, name) for name in names}
    values = [saved.layer.slots.get(attribute or "") for attribute in kept.values()]
    held = [leaf for value in values if value for leaf in leaves(value)]
    if None in values or any(each.kinds & (_NOT_PLAIN | Kind.TENSORS) for each in held):
        return []
    is_plain = all(each.kinds & Kind.PYTHON_SCALAR for each in held)
    entries = ", ".join(f'"{name}": self.{attribute}' for name, attribute in kept.items())
    return [Fix(title, is_plain, build, (saved, entries))]


def add_method(editor: Editor, saved: Serialisation, entries: str) -> None:
    assert saved.layer.cls
    method = f"def get_config(self):\n    return {{**super().get_config(), {entries}}}"
    editor.add_method(saved.layer.cls.site, method)


def extend_method(editor: Editor, saved: Serialisation, entries: str) -> None:
    method, initialiser = saved.get_config, saved.initialiser
    assert method and initialiser
    results = [node.value for node in walk(method.node) if isinstance(node, cst.Return)]
    is_own = method.owner and initialiser.owner and method.owner.inherits(initialiser.owner)
    if len(results) != 1 or not results[0] or not is_own or method.parameters != ("self",):
        raise editor.decline()
    if isinstance(results[0], cst.Dict) and results[0].elements:
        last = method.site.at(results[0].elements[-1])
        editor.replace(last, f"{{last}}, {entries}", last=last)
    else:
        config = method.site.at(results[0])
        editor.replace(config, f"{{**{{config}}, {entries}}}", config=config)
