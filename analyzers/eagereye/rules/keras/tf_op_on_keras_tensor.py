"""A TensorFlow function is given a symbolic tensor that comes from `keras.Input`.

In Keras 3 such a tensor only describes a shape, and belongs to no backend. Layers, operators,
slices and `keras.ops` accept it; `tf.*` and `tf.keras.backend` functions raise `ValueError`.
Keras 2 wrapped each such call in a layer, so this breaks many models on moving to TensorFlow 2.16.

## Wrong

```python
tokens = keras.Input((5, 4))
pooled = tf.reduce_mean(tokens, axis=1)
```

## Right

```python
tokens = keras.Input((5, 4))
pooled = keras.ops.mean(tokens, axis=1)
```

## Fix

Calls the `keras.ops` function that does the same with those arguments, which is safe. Where there
is none, wraps the call in a `Lambda` layer. That is not safe, as `load_model` refuses a Python
lambda unless it is given `safe_mode=False`.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Container,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Operand,
    Rule,
    Severity,
    Site,
    Symbol,
    Tensor,
    Value,
    is_op,
    quoted,
)
from eagereye.rules.keras._keras_ops import Equivalent, equivalent_of

rule = Rule(
    "tf-op-on-keras-tensor",
    Severity.ERROR,
    errors=["A KerasTensor cannot be used as input to a TensorFlow function"],
)

_GIVE_SHAPES = ("shape", "size", "rank")


@rule.on(Call)
def check(call: Call, facts: Facts) -> Finding | None:
    name = call.name
    if not (name and name.startswith(("tf.", "keras.backend.")) and is_op(name)):
        return None
    symbolic = [each for each in call.arguments if _holds_symbolic(each.value)]
    if not symbolic or name == "keras.backend.int_shape" or call.context.depends_on_release:
        return None
    # Under `keras.backend` itself the function is missing, which is another mistake.
    is_missing = isinstance(call.callee, Symbol) and call.callee.path.startswith("keras.")
    if is_missing or not (callee := call.callee_site):
        return None
    return Finding(
        call.site,
        f"{quoted(callee)} raises in Keras 3, because it is given the symbolic "
        f"{quoted(symbolic[0].site)} from `keras.Input`",
        # In a trace, as in a loss that captures an input, `keras.ops` fails just the same.
        fixes=[] if call.context.is_traced else _fixes(call, callee, symbolic),
    )


def _holds_symbolic(value: Value) -> bool:
    return any(
        all(isinstance(each, Tensor) and each.keras is Keras.KERAS_3 for each in item.options)
        for item in (value.contents.items if isinstance(value, Container) else (value,))
    )


def _fixes(call: Call, callee: Site, symbolic: list[Operand]) -> list[Fix]:
    node, name = cst.ensure_type(call.site.node, cst.Call), str(call.name)
    if any(each.star for each in node.args):
        return []
    twin, given = equivalent_of(name), call.arguments
    fits = twin and len(given.positional) <= len(twin.parameters)
    if twin and fits and given.keywords.keys() <= twin.parameters.keys():
        return [Fix.safe(f"Use `keras.ops.{twin.name}`", use_keras_op, call, callee, twin)]
    if len(symbolic) == 1 and not name.endswith(_GIVE_SHAPES):
        return [Fix.unsafe("Wrap it in a `Lambda` layer", use_lambda, call.site, symbolic[0].site)]
    return []


def use_keras_op(editor: Editor, call: Call, callee: Site, twin: Equivalent) -> None:
    editor.replace(callee, f"{{keras.ops.{twin.name}}}")
    for keyword, operand in call.arguments.keywords.items():
        if twin.parameters[keyword] != keyword:
            editor.rename_argument(operand.site, twin.parameters[keyword])
    has_axis = len(call.arguments.positional) > 1 or "axis" in call.arguments.keywords
    if twin.last_axis_by_default and not has_axis:
        editor.add_argument(call.site, "axis=-1")


def use_lambda(editor: Editor, call: Site, tensor: Site) -> None:
    name = editor.fresh_name(call, "tensor")
    editor.replace(tensor, name)
    template = "{keras.layers.Lambda}(lambda {name}: {call})({tensor})"
    editor.replace(call, template, name=name, call=call, tensor=tensor.text)
