"""Softmax is applied to the single unit of `Dense(1)`, so every prediction is 1.

Softmax makes its inputs sum to one, and one input alone can only be 1. In TensorFlow 2.15 and 2.22
binary cross-entropy goes back to the logits, so the loss looks healthy while the predictions never
change.

## Wrong

```python
output = keras.layers.Dense(1, activation="softmax")
```

## Right

```python
output = keras.layers.Dense(1, activation="sigmoid")
```

## Fix

Uses sigmoid. That is not safe: a regression wants no activation, and attention scores want a
softmax over another axis.
"""

from collections.abc import Iterator
from itertools import pairwise

import libcst as cst

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Note,
    Object,
    Rule,
    Severity,
    Site,
    Value,
    keras_outputs,
    layer_table,
)
from eagereye.rules.keras._calls import set_parameter, string_like

rule = Rule(
    "softmax-on-one-unit",
    Severity.WARNING,
    errors=[r"You are using a softmax over axis -?\d+ of a tensor of shape"],
)

_MESSAGE = "Softmax over the one unit of `Dense(1)` makes every prediction 1"
_TITLE = "Use sigmoid"
_FUNCTIONS = ("tf.nn", "keras.activations", "keras.ops", "keras.backend")


@rule.on(Call, "keras.layers.Dense")
def check_activation(call: Call, facts: Facts) -> Finding | None:
    dense, given = call.result, call.arguments.get("activation")
    if not (given and _has_one_unit(dense) and _is_softmax(given.value)):
        return None
    units = call.arguments.get("units")
    # A helper may make other layers, with more units, from the same line.
    is_only_use = call.context.frame is None or (units and isinstance(units.site.node, cst.Integer))
    fix = Fix.unsafe(_TITLE, set_parameter, dense, "activation", string_like(given.site, "sigmoid"))
    return Finding(call.site, _MESSAGE, fixes=[fix] if is_only_use else [])


@rule.on(Call, "keras.layers.Layer.__call__", *(f"{module}.softmax" for module in _FUNCTIONS))
def check_call(call: Call, facts: Facts) -> Finding | None:
    scores = call.arguments.value(0)
    dense = scores.step.callee if scores and scores.step else None
    if not (dense and _has_one_unit(dense)):
        return None
    if isinstance(call.receiver, Object):
        return _after(dense, call.receiver) if _is_softmax(call.receiver) else None
    if call.arguments.constant("axis") not in (None, -1) or not (callee := call.callee_site):
        return None
    twin = str(call.name).replace("softmax", "sigmoid").replace("tf.", "tensorflow.")
    fixes = [Fix.unsafe(_TITLE, use, callee, f"{{{twin}}}")] if call.arguments.lacks("axis") else []
    return Finding(call.site, _MESSAGE, [Note(dense.origin, "this layer has one unit")], fixes)


@rule.on(Call, "keras.Sequential", "keras.Sequential.add")
def check_stack(call: Call, facts: Facts) -> Iterator[Finding]:
    model = call.receiver or call.result
    if isinstance(model, Object):
        stack = keras_outputs.Endings(facts.log.run, call.time).stack_of(model)
        for dense, layer in pairwise(stack[-2:] if call.receiver else stack):
            if _has_one_unit(dense) and isinstance(layer, Object) and _is_softmax(layer):
                yield from filter(None, [_after(dense, layer)])


def _after(dense: Value, layer: Object) -> Finding | None:
    if layer.origin is None:
        return None
    if given := layer.arguments.get("activation"):
        sigmoid = string_like(given.site, "sigmoid")
        fix = Fix.unsafe(_TITLE, set_parameter, layer, "activation", sigmoid)
    else:
        fix = Fix.unsafe(_TITLE, use, layer.origin, '{keras.layers.Activation}("sigmoid")')
    return Finding(layer.origin, _MESSAGE, [Note(dense.origin, "this layer has one unit")], [fix])


def _has_one_unit(layer: Value) -> bool:
    if not isinstance(layer, Object) or layer_table.stock_name(layer) != "Dense":
        return False
    return layer.arguments.constant("units") == 1


def _is_softmax(value: Value) -> bool:
    """Over the last axis."""
    if not isinstance(value, Object):
        return keras_outputs.activation_name(value) == "softmax"
    name, activation = layer_table.stock_name(value), value.setting("activation")
    if name == "Softmax":
        return value.arguments.constant("axis", -1) == -1
    return name == "Activation" and activation is not None and _is_softmax(activation)


def use(editor: Editor, site: Site, template: str) -> None:
    editor.replace(site, template)
