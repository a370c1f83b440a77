"""A Keras 3 layer or model keeps a `tf.Variable`, which Keras does not track.

Keras 3 knows only its own variables. A `tf.Variable` in an attribute is missing from
`trainable_weights`, so `fit` never changes it and `save_weights` leaves it out, with no error.
Keras 2, up to TensorFlow 2.15, tracked and trained it.

## Wrong

```python
class Scale(keras.layers.Layer):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.factor = tf.Variable(1.0)
```

## Right

```python
class Scale(keras.layers.Layer):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.factor = keras.Variable(1.0)
```

## Fix

Makes it a `keras.Variable`. That is not safe: it changes what is trained, and what a weights file
holds.
"""

import libcst as cst

from eagereye.rule import (
    DIFFERENTIATIONS,
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Kind,
    Object,
    Rule,
    Severity,
    Store,
    Variable,
    keras_parts,
    leaves,
    quoted,
)

rule = Rule("untracked-variable", Severity.WARNING)

_SHARED_PARAMETERS = {"initial_value", "trainable", "name", "dtype"}
_SAVES = ("keras.Model.save", "keras.Model.save_weights", "keras.models.save_model")


@rule.on(Store)
def check(store: Store, facts: Facts) -> Finding | None:
    layer = store.place.owner
    if not (layer.kinds & Kind.LAYER and isinstance(layer, Object)):
        return None
    frame = store.context.frame
    if layer.keras is not Keras.KERAS_3 or not frame or frame.receiver is not layer:
        return None
    held = set(leaves(store.value))
    made = [
        call
        for call in facts.of(Call, "tf.Variable")
        if call.result in held and frame.time <= call.time < store.time
    ]
    if not made or store.context.depends_on_release:
        return None
    variable = made[0].result
    assert isinstance(variable, Variable)
    if variable.is_trainable and not _is_differentiated(variable, facts):
        outcome = "so it is never trained or saved"
    elif variable.is_trainable is False and _is_saved(layer, facts):
        outcome = "so it is left out when the model is saved"
    else:
        return None
    return Finding(
        made[0].site if store.source and store.source.contains(made[0].site) else store.site,
        f"Keras 3 does not track the `tf.Variable` in {quoted(store.site)}, {outcome}",
        fixes=[Fix.unsafe("Make it a `keras.Variable`", use_keras_variable, made[0])],
    )


def _is_differentiated(variable: Variable, facts: Facts) -> bool:
    return any(
        source.origin == variable.origin
        for call in facts.everywhere(Call, *DIFFERENTIATIONS, "keras.optimizers.Optimizer.minimize")
        for source in leaves(call.arguments.value(1) or call.result)
    )


def _is_saved(layer: Object, facts: Facts) -> bool:
    calls = facts.everywhere(Call, *_SAVES)
    if facts.everywhere(Call, "keras.callbacks.ModelCheckpoint"):
        calls += facts.everywhere(Call, "keras.Model.fit")
    return any(
        isinstance(part, Object) and part.cls and layer.cls and part.cls.inherits(layer.cls)
        for call in calls
        if isinstance(model := call.receiver or call.arguments.value(0), Object)
        for part in keras_parts.parts(model)
    )


def use_keras_variable(editor: Editor, call: Call) -> None:
    given, callee = call.arguments, call.callee_site
    node, initial = cst.ensure_type(call.site.node, cst.Call), given.get(0)
    is_plain = len(given.positional) <= 2 and given.keywords.keys() <= _SHARED_PARAMETERS
    if not (callee and initial and is_plain) or any(each.star for each in node.args):
        raise editor.decline()
    if initial.value.may_be(Kind.FUNCTION):
        raise editor.decline("Keras would need the shape")
    editor.replace(callee, "{keras.Variable}")
    if not given.positional:
        editor.rename_argument(initial.site, "initializer")
    elif len(given.positional) == 2:
        editor.rename_argument(given.positional[1].site, "trainable")
