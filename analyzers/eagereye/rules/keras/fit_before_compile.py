"""A model is fitted or evaluated before it has been compiled.

`compile` gives a model its loss and optimizer, and `fit`, `evaluate` and `train_on_batch` raise
without them. A model from `load_model(..., compile=False)` needs compiling again, and so, up to
TensorFlow 2.15, does the result of `clone_model`.

## Wrong

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.fit(np.ones((4, 2)), np.ones((4, 1)))
```

## Right

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("adam", "mse")
model.fit(np.ones((4, 2)), np.ones((4, 1)))
```

## Fix

There is none: the optimizer and the loss are yours to choose.
"""

from eagereye.rule import Call, Facts, Finding, Keras, Note, Object, Rule, Severity
from eagereye.rules.keras._calls import name_of

rule = Rule(
    "fit-before-compile",
    Severity.ERROR,
    errors=[
        r"You must compile your model before training/testing",
        r"You must call `compile\(\)` before using the model",
    ],
)

_METHODS = ("fit", "evaluate", "train_on_batch", "test_on_batch")


@rule.on(Call, *(f"keras.Model.{method}" for method in _METHODS))
def check(call: Call, facts: Facts) -> Finding | None:
    model = call.receiver
    if not (isinstance(model, Object) and _starts_uncompiled(model)) or facts.target.is_1x:
        return None
    if any(_may_come_first(each, call) for each in facts.calls_on(model, "compile")):
        return None
    is_guarded = call.context.handles("ValueError", "RuntimeError")
    if is_guarded or facts.escapes(model, None if call.context.loops else call.time):
        return None
    return Finding(
        call.site,
        f"{name_of(model, call)} has not been compiled, so `{str(call.name).rpartition('.')[2]}` "
        "raises",
        [Note(model.origin, "the model is made here")],
    )


def _starts_uncompiled(model: Object) -> bool:
    if model.api == "keras.models.load_model":
        return model.arguments.constant("compile") is False
    if model.api == "keras.models.clone_model":
        return model.keras not in (None, Keras.KERAS_3)
    is_application = str(model.api).startswith("keras.applications.")
    return model.cls is None and (
        is_application or model.api in ("keras.Sequential", "keras.Model")
    )


def _may_come_first(compilation: Call, use: Call) -> bool:
    if compilation.time < use.time:
        return True
    # Order says nothing of another round of a loop, or of functions whose caller is unseen.
    is_conditional = any(not arm.is_certain for arm in use.context.arms)
    shares_loop = any(loop in use.context.loops for loop in compilation.context.loops)
    is_apart = not use.context.is_eager and compilation.context.frame is not use.context.frame
    return is_apart or (shares_loop and is_conditional)
