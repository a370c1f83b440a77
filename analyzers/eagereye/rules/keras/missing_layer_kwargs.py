"""A custom layer's constructor does not accept the keywords that Keras saves with it.

The base configuration holds `name`, `trainable` and `dtype`, and loading or cloning passes them to
the constructor. Without `**kwargs` that raises `TypeError`, although saving worked. Keras 3 always
records them unless you write `get_config`; Keras 2 does when yours includes `super().get_config()`.

## Wrong

```python
class Scale(keras.layers.Layer):
    def __init__(self, factor):
        super().__init__()
        self.factor = factor


keras.Sequential([Scale(2.0)]).save("model.keras")
```

## Right

```python
class Scale(keras.layers.Layer):
    def __init__(self, factor, **kwargs):
        super().__init__(**kwargs)
        self.factor = factor


keras.Sequential([Scale(2.0)]).save("model.keras")
```

## Fix

Adds `**kwargs` and passes it to the base class, which is safe. It is not offered when the base
class is given a name, dtype or `trainable` already, as that would then arrive twice.
"""

import libcst as cst

from eagereye.rule import (
    BASE_KEYS,
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Function,
    Keras,
    Note,
    Rule,
    Serialisation,
    Severity,
    walk,
)
from eagereye.rules.keras._constructors import base_calls

rule = Rule(
    "missing-layer-kwargs",
    Severity.ERROR,
    errors=[r"__init__\(\) got an unexpected keyword argument '(name|trainable|dtype)'"],
)


@rule.on(Serialisation)
def check(saved: Serialisation, facts: Facts) -> Finding | None:
    layer, initialiser = saved.layer, saved.initialiser
    if not initialiser or initialiser.node.params.star_kwarg or saved.has_from_config:
        return None
    is_automatic = saved.get_config is None and layer.keras is Keras.KERAS_3
    keys = BASE_KEYS if is_automatic else saved.keys or ()
    refused = [key for key in BASE_KEYS if key in keys and not initialiser.accepts(key)]
    if not refused or facts.target.is_1x:
        return None
    is_clone = saved.name == "keras.models.clone_model"
    is_rebuilt = is_clone or facts.everywhere(Call, "keras.models.load_model")
    return Finding(
        initialiser.name_site,
        f"`{layer.class_name}` does not accept the `{refused[0]}` that Keras records for it, so "
        f"{'cloning' if is_clone else 'loading'} the model raises",
        [Note(saved.site, "the layer is recorded here")],
        [Fix.safe("Accept `**kwargs` and pass it on", pass_keywords, initialiser)],
        None if is_rebuilt else Severity.WARNING,
    )


def pass_keywords(editor: Editor, initialiser: Function) -> None:
    calls = base_calls(initialiser)
    names = {node.value for node in walk(initialiser.node) if isinstance(node, cst.Name)}
    if len(calls) != 1 or "kwargs" in names:
        raise editor.decline()
    for argument in calls[0].args:
        keyword = argument.keyword.value if argument.keyword else None
        if argument.star or (keyword in BASE_KEYS and not initialiser.accepts(str(keyword))):
            raise editor.decline("a keyword could arrive twice")
    editor.add_parameter(initialiser.site, "**kwargs")
    editor.add_argument(initialiser.site.at(calls[0]), "**kwargs")
