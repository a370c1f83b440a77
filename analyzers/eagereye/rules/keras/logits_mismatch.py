"""A model's last activation and its cross-entropy loss disagree about logits.

With no activation the output is logits, which the default `from_logits=False` clips as if they were
probabilities, so the gradient can be zero. The other way round, `from_logits=True` or a
`tf.nn.*_with_logits` op applies the activation a second time. Neither raises.

TensorFlow 2.15 and 2.22 recover the logits from the direct output of a Keras activation, so there
`from_logits=True` is only fragile: it goes wrong after `predict`, `.numpy()` or a reshape.

## Wrong

```python
model = keras.Sequential([keras.Input((4,)), keras.layers.Dense(3)])
model.compile("adam", "categorical_crossentropy")
```

## Right

```python
model = keras.Sequential([keras.Input((4,)), keras.layers.Dense(3)])
model.compile("adam", keras.losses.CategoricalCrossentropy(from_logits=True))
```

## Fix

Flips `from_logits`, or drops the activation before a raw op. Neither is safe: you may rather change
the last layer, and metrics and callers depend on what it gives.
"""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    OWN_STEP,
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
    keras_outputs,
    quoted,
)
from eagereye.rules.keras import _cross_entropy as losses
from eagereye.rules.keras._calls import elements

rule = Rule("logits-mismatch", Severity.WARNING)

Ending = keras_outputs.Ending


@rule.on(Call, "keras.Model.compile")
def check_compile(call: Call, facts: Facts) -> Iterator[Finding]:
    model, given = call.receiver, call.arguments.get("loss")
    if not (isinstance(model, Object) and given) or OWN_STEP in model.slots:
        return
    endings = keras_outputs.Endings(facts.log.run, call.time)
    for (loss, site), output in keras_outputs.paired(model, given.value, elements(given)):
        if entropy := losses.cross_entropy(loss, site):
            ending = endings.of_layer(model) if output is None else endings.of_value(output)
            yield from _compare(entropy, ending, False, facts)


@rule.on(Call, "keras.losses.Loss.__call__", *losses.FUNCTIONS)
def check_call(call: Call, facts: Facts) -> Iterator[Finding]:
    loss, prediction = call.receiver, call.arguments.value(1)
    entropy = losses.cross_entropy(loss, call.site) if loss else losses.called_cross_entropy(call)
    if entropy and prediction:
        ending = keras_outputs.Endings(facts.log.run, call.time).of_value(prediction)
        yield from _compare(entropy, ending, call.context.is_eager, facts)


def _compare(
    entropy: losses.CrossEntropy, ending: Ending | None, is_eager: bool, facts: Facts
) -> Iterator[Finding]:
    if ending is None or entropy.from_logits == (ending.activation == "linear"):
        return
    if facts.target.is_1x:
        return
    severity, activation = None, ending.activation
    if activation == "linear":
        message = "This loss expects probabilities but gets logits, which it clips, so it is wrong"
    elif facts.target.is_early_2x or ending.has_lost_logits or (ending.is_tf_op and is_eager):
        message = (
            f"This loss expects logits but gets probabilities, so {activation} is applied twice"
        )
    else:
        severity = Severity.INFORMATION
        message = (
            f"This loss expects logits but gets the output of {activation}, which works in "
            f"{facts.target.label} only while Keras can trace it back to the logits"
        )
    yield Finding(entropy.site, message, [_note(ending)], [entropy.flip], severity)


def _note(ending: Ending) -> Note:
    if ending.activation == "linear":
        return Note(ending.site, "the last layer has no activation")
    return Note(ending.site, f"{ending.activation} is applied here")


@rule.on(Call, *losses.RAW_OPS)
def check_raw_op(call: Call, facts: Facts) -> Finding | None:
    logits = call.arguments.get("logits")
    ending = logits and keras_outputs.Endings(facts.log.run, call.time).of_value(logits.value)
    expected = "softmax" if "softmax" in str(call.name) else "sigmoid"
    if not (logits and ending and ending.activation == expected):
        return None
    source = logits.value.step
    is_op_result = source and source.callee is None and source.site == ending.site
    return Finding(
        call.site,
        f"{quoted(logits.site)} has been through {expected} already, and this op applies it again",
        [_note(ending)],
        [Fix.unsafe(f"Drop the first {expected}", drop, ending.site)] if is_op_result else [],
    )


def drop(editor: Editor, activation: Site) -> None:
    node = activation.node
    if not (isinstance(node, cst.Call) and len(node.args) == 1 and not node.args[0].star):
        raise editor.decline()
    logits, statement = activation.at(node.args[0].value), activation.statement
    if statement.text == f"{logits.text} = {activation.text}":
        editor.delete(statement)
    else:
        editor.replace(activation, "{logits}", logits=logits)
