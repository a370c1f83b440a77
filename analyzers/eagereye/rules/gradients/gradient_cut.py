"""Every path from a gradient's source to its target passes a step that has no gradient.

`argmax`, `round`, `floor`, comparisons, casts to an integer, `stop_gradient`, `assign`, Keras
metrics and anything that goes through NumPy or `float()` give no gradient. If no other path is
left, the gradient is `None`, and a model whose only loss is cut like this raises `No gradients
provided for any variable` in `fit`. This is so in every 2.x release. Masks, indices and
straight-through estimators leave another path, and are not reported.

## Wrong

```python
def gradients(model, x, y):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(tf.round(model(x)) - y))
    return tape.gradient(loss, model.trainable_variables)
```

## Right

```python
def gradients(model, x, y):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(model(x) - y))
    return tape.gradient(loss, model.trainable_variables)
```

## Fix

Replaces a NumPy function by TensorFlow's own. That is not safe, as their dtypes differ. The other
steps need a differentiable loss, which is the author's choice.
"""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    DIFFERENTIATIONS,
    SHARED_KEYWORDS,
    Call,
    Cause,
    Editor,
    Facts,
    Finding,
    Fix,
    Kind,
    LossUse,
    Note,
    Paths,
    Rule,
    Severity,
    Site,
    Step,
    differentiation,
    op_table,
    quoted,
    tensorflow_equivalent,
)
from eagereye.rules.gradients._tapes import NO_GRADIENTS, outcome_for, taken_here

rule = Rule(
    "gradient-cut",
    Severity.WARNING,
    errors=[NO_GRADIENTS, r"'numpy\.\w+' object has no attribute '(_id|is_floating)'"],
)

_TRAINS = ("Model.fit", "Model.fit_generator", "Model.train_on_batch", "Model.compile")


@rule.on(Call, *DIFFERENTIATIONS)
def check_tape(call: Call, facts: Facts) -> Iterator[Finding]:
    found, target = differentiation(call, facts), call.arguments.value(0)
    for cause, step, source in found.breaks if found else ():
        if cause is Cause.CUT:
            raises = target is not None and target.must_be(Kind.ARRAY | Kind.NUMBER)
            outcome = "the target is no tensor and taking its gradient will raise"
            yield Finding(
                step.site,
                f"{_no_gradient(step)}, so {outcome if raises else outcome_for(call, source)}",
                [taken_here(call)],
                _fixes(step),
                Severity.ERROR if raises else None,
            )


@rule.on(LossUse)
def check_loss(use: LossUse, facts: Facts) -> Iterator[Finding]:
    trace = use.context.trace
    if facts.target.is_1x or (trace and trace.way not in _TRAINS):
        return
    for _, step, _ in Paths(use.result, facts, None, use.time).breaks([use.prediction]):
        raises = use.is_only_loss and trace is not None and not trace.is_assumed
        outcome = "training will raise" if raises else "the model cannot learn from this loss"
        yield Finding(
            step.site,
            f"{_no_gradient(step)}, so {outcome}",
            [Note(use.site, "it is made the model's loss here")],
            _fixes(step),
            Severity.ERROR if raises else None,
        )


def _no_gradient(step: Step) -> str:
    return f"No gradient passes through {quoted(step.site)}"


def _fixes(step: Step) -> list[Fix]:
    name, node = step.name or "", step.site.node
    path = tensorflow_equivalent(name) if name.startswith(("numpy.", "math.")) else None
    if path is None or path.rpartition(".")[2] in op_table.NO_GRADIENT:
        return []
    if not isinstance(node, cst.Call) or any(
        each.keyword and each.keyword.value not in SHARED_KEYWORDS for each in node.args
    ):
        return []
    title = f"Use `{path.replace('tensorflow.', 'tf.')}`"
    return [Fix.unsafe(title, use_tensorflow, step.site.at(node.func), path)]


def use_tensorflow(editor: Editor, function: Site, path: str) -> None:
    editor.replace(function, editor.name_for(function, path))
