"""`Model.predict` runs inside a gradient tape's block.

`predict` runs its own loop over batches and returns NumPy arrays, which no gradient passes through.
With Keras 3, and in TensorFlow 2.0, gradients that depend on its result are `None`. With Keras 2 in
later releases the call itself raises `LookupError: No gradient defined for operation
'IteratorGetNext'`, even if its result is not used.

## Wrong

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
with tf.GradientTape() as tape:
    loss = tf.reduce_mean(model.predict(tf.ones((4, 2))))
gradients = tape.gradient(loss, model.trainable_variables)
```

## Right

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
with tf.GradientTape() as tape:
    loss = tf.reduce_mean(model(tf.ones((4, 2)), training=False))
gradients = tape.gradient(loss, model.trainable_variables)
```

## Fix

Calls the model itself. That is not safe: it returns a tensor, and does not split its input into
batches.
"""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    COMPILED,
    DIFFERENTIATIONS,
    PREDICTIONS,
    Call,
    Cause,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Kind,
    Note,
    Object,
    Rule,
    Severity,
    Site,
    Tape,
    differentiation,
    quoted,
)
from eagereye.rules.gradients._tapes import NO_GRADIENTS, outcome_for, taken_here

rule = Rule(
    "predict-under-tape",
    Severity.WARNING,
    errors=["No gradient defined for operation ?'IteratorGetNext'", NO_GRADIENTS],
)

_EAGER_FUNCTIONS = (
    "tf.config.run_functions_eagerly",
    "tf.config.experimental_run_functions_eagerly",
)


@rule.on(Call, *PREDICTIONS)
def check_call(call: Call, facts: Facts) -> Finding | None:
    model = call.receiver
    tapes = [each for each in call.context.tapes if Tape(each, facts).watches_variables]
    if not (tapes and isinstance(model, Object) and model.keras in (Keras.KERAS_2, Keras.TF_KERAS)):
        return None
    if facts.target.tensorflow < (2, 2) or call.context.is_traced or _may_run_eagerly(model, facts):
        return None
    return Finding(
        call.site,
        f"With {model.keras.value}, {quoted(call.site)} will raise while a tape is recording",
        [Note(tapes[-1].origin, "this tape is recording")],
        _fixes(call.site, any(each.value.may_be(Kind.DATASET) for each in call.arguments)),
        Severity.ERROR,
    )


@rule.on(Call, *DIFFERENTIATIONS)
def check_paths(call: Call, facts: Facts) -> Iterator[Finding]:
    found = differentiation(call, facts)
    for cause, step, source in found.breaks if found else ():
        if cause is Cause.PREDICTION:
            message = f"{quoted(step.site)} returns NumPy arrays, so {outcome_for(call, source)}"
            yield Finding(
                step.site,
                message,
                [taken_here(call)],
                _fixes(step.site, step.inputs[0].may_be(Kind.DATASET)),
            )


def _may_run_eagerly(model: Object, facts: Facts) -> bool:
    compiled = model.slots.get(COMPILED)
    is_asked = isinstance(compiled, Object) and compiled.arguments.constant("run_eagerly") not in (
        None,
        False,
    )
    return is_asked or "run_eagerly" in model.slots or bool(facts.of(Call, *_EAGER_FUNCTIONS))


def _fixes(call: Site, takes_dataset: bool) -> list[Fix]:
    return [] if takes_dataset else [Fix.unsafe("Call the model itself", call_model, call)]


def call_model(editor: Editor, call: Site) -> None:
    match call.node:
        case cst.Call(func=cst.Attribute(value=model), args=[cst.Arg(star="") as first, *_]) if (
            first.keyword is None or first.keyword.value == "x"
        ):
            template = "{model}({inputs}, training=False)"
            editor.replace(call, template, model=call.at(model), inputs=call.at(first.value))
        case _:
            raise editor.decline()
