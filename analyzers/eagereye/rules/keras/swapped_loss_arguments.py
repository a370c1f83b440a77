"""A loss gets the prediction where it expects the truth.

Keras and `tf.nn` take the truth first: `loss(y_true, y_pred)`, the reverse of PyTorch.
Cross-entropies, KL divergence, Poisson and percentage error give another number when the two change
places, with no error. Keras calls your own loss in that order too, whatever its parameter names.

## Wrong

```python
def objective(labels, logits):
    return tf.nn.softmax_cross_entropy_with_logits(logits, labels)
```

## Right

```python
def objective(labels, logits):
    return tf.nn.softmax_cross_entropy_with_logits(labels, logits)
```

## Fix

Swaps the arguments, or the parameters. That is not safe: it changes what is trained.
"""

from collections.abc import Iterator

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Function,
    Kind,
    LossUse,
    Note,
    Object,
    Rule,
    Severity,
    Value,
    keras_outputs,
    quoted,
)
from eagereye.rules.keras import _cross_entropy as entropies
from eagereye.rules.keras._calls import role_in_name, role_of
from eagereye.rules.keras._symmetry import is_symmetric

rule = Rule("swapped-loss-arguments", Severity.WARNING)

_OTHERS = {
    "kl_divergence": "KLDivergence",
    "poisson": "Poisson",
    "mean_absolute_percentage_error": "MeanAbsolutePercentageError",
}
_CLASSES = frozenset({*entropies.CLASS_OF.values(), *_OTHERS.values()})
_FUNCTIONS = (*entropies.FUNCTIONS, *entropies.RAW_OPS, *(f"keras.losses.{n}" for n in _OTHERS))


@rule.on(Call, "keras.losses.Loss.__call__", *_FUNCTIONS)
def check_call(call: Call, facts: Facts) -> Finding | None:
    loss = call.receiver
    if loss and not (isinstance(loss, Object) and loss.cls is None and loss.class_name in _CLASSES):
        return None
    if len(call.arguments.positional) < 2 or not call.callee_site or facts.target.is_1x:
        return None
    first, second = call.arguments.positional[:2]
    if keras_outputs.comes_from_layer(second.value) or role_of(second) == "prediction":
        return None
    is_named_truth = role_of(second) == "truth"
    if keras_outputs.is_layer_output(first.value) and role_of(first) != "truth":
        is_swapped = is_named_truth or _is_plain_data(second.value)
    else:
        is_swapped = is_named_truth and role_of(first) == "prediction"
    if not is_swapped:
        return None
    return Finding(
        call.site,
        f"This loss takes the truth first, so it scores {quoted(second.site)} as a prediction of "
        f"{quoted(first.site)}",
        fixes=[Fix.unsafe("Swap the arguments", Editor.swap, first.site, second.site)],
    )


def _is_plain_data(value: Value) -> bool:
    """Whether all that it was computed from is in sight, and nothing of it is trained."""
    return value.must_be(Kind.TENSORS | Kind.ARRAY) and all(
        each.kinds & ~Kind.INHERITED
        and not each.kinds & Kind.VARIABLE
        and not (each.step and each.step.name == "parameter")
        for each in value.ancestors()
    )


@rule.on(LossUse)
def check_definition(use: LossUse, facts: Facts) -> Iterator[Finding]:
    function = use.loss
    if not isinstance(function, Function) or len(function.parameters) < 2:
        return
    first, second = function.parameters[:2]
    if (role_in_name(first), role_in_name(second)) != ("prediction", "truth"):
        return
    if not is_symmetric(function, first, second):
        parameters = (*function.node.params.posonly_params, *function.node.params.params)
        names = [function.site.at(each.name) for each in parameters[:2]]
        yield Finding(
            function.name_site,
            f"Keras passes the truth first, so `{first}` gets the labels and `{second}` the "
            "predictions",
            [Note(use.site, "it is made a loss here")],
            [Fix.unsafe("Swap the parameters", Editor.swap, *names)],
        )
