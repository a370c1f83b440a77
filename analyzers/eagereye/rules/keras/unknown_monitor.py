"""A callback watches a value that `fit` does not log.

`val_loss`, the default, exists only with validation data, and accuracy is logged under the spelling
given to `compile`. Without its value `EarlyStopping` never stops and `ReduceLROnPlateau` never
lowers the rate. `ModelCheckpoint(save_best_only=True)` writes nothing up to TensorFlow 2.15, and
every epoch in Keras 3, which also raises for a metric that it does not know unless `mode` is given.

## Wrong

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
stop = keras.callbacks.EarlyStopping()
model.fit(np.ones((4, 2)), np.ones((4, 1)), epochs=9, callbacks=[stop])
```

## Right

```python
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
stop = keras.callbacks.EarlyStopping()
model.fit(np.ones((4, 2)), np.ones((4, 1)), epochs=9, callbacks=[stop], validation_split=0.5)
```

## Fix

Uses the spelling that is logged, which is safe. With no validation data, watches the training value
instead; that is not safe, as it cannot show overfitting.
"""

from collections.abc import Iterator

from eagereye.rule import (
    NOT_CONSTANT,
    OWN_STEP,
    Call,
    Facts,
    Finding,
    Fix,
    Keras,
    Kind,
    Note,
    Object,
    Rule,
    Severity,
    Value,
    leaves,
)
from eagereye.rules.keras._calls import last_compile, set_parameter, string_like

rule = Rule(
    "unknown-monitor",
    Severity.WARNING,
    errors=[
        r"callback received monitor=\S+,? but Keras isn't able to automatically determine",
        r"conditioned on metric `\w+` which is not available",
        r"Can save best model only with \w+ available",
    ],
)

_OUTCOMES = {
    "EarlyStopping": "training never stops early",
    "ReduceLROnPlateau": "the learning rate never drops",
    "ModelCheckpoint": "the best model is not the one kept",
}
_OTHER_SPELLING = {"acc": "accuracy", "accuracy": "acc"}


@rule.on(Call, "keras.Model.fit")
def check(fit: Call, facts: Facts) -> Iterator[Finding]:
    model, given = fit.receiver, fit.arguments.value("callbacks")
    if not (isinstance(model, Object) and given) or fit.arguments.is_open or facts.target.is_1x:
        return
    callbacks = [each for each in leaves(given) if not each.kinds & Kind.NONE]
    if OWN_STEP in model.slots or not all(map(_logs_nothing, callbacks)):
        return
    split = fit.arguments.constant("validation_split")
    validates = not fit.arguments.lacks("validation_data") or split not in (None, 0)
    metrics = _metric_names(last_compile(model, fit, facts))
    for callback in callbacks:
        assert isinstance(callback, Object)
        if not (watched := _watched(callback)) or not callback.origin:
            continue
        name = watched.removeprefix("val_")
        is_misspelt = name not in metrics and _OTHER_SPELLING.get(name) in metrics
        lacks_data = name != watched and not validates
        if not (is_misspelt or lacks_data):
            continue
        logged = ("" if lacks_data else watched.removesuffix(name)) + (
            _OTHER_SPELLING[name] if is_misspelt else name
        )
        is_automatic = callback.arguments.constant("mode", "auto") == "auto"
        raises = is_misspelt and is_automatic and callback.keras is Keras.KERAS_3
        outcome = "Keras 3 raises" if raises else _OUTCOMES[callback.class_name]
        cause = "has no validation data" if lacks_data else f"logs `{logged}`"
        operand = callback.arguments.get("monitor")
        change = (callback, "monitor", string_like(operand.site if operand else None, logged))
        yield Finding(
            callback.origin,
            f"This watches `{watched}`, but `fit` {cause}, so {outcome}",
            [Note(fit.site, "the callback is used here")],
            [Fix(f"Watch `{logged}`", not lacks_data, set_parameter, change)],
            Severity.ERROR if raises else None,
        )


def _logs_nothing(callback: Value) -> bool:
    """Whether it is one of Keras's own, which add no metric to the logs."""
    if not isinstance(callback, Object) or callback.cls or not callback.kinds & Kind.CALLBACK:
        return False
    return callback.class_name != "LambdaCallback"


def _watched(callback: Object) -> str | None:
    options, name = callback.arguments, callback.class_name
    is_idle = name == "ModelCheckpoint" and options.constant("save_best_only") is not True
    watched = options.constant("monitor", "val_loss")
    is_name = isinstance(watched, str) and watched.isidentifier()
    return str(watched) if name in _OUTCOMES and is_name and not is_idle else None


def _metric_names(compilation: Call | None) -> set[object]:
    """Empty unless all the metrics are given by name."""
    if compilation is None or compilation.arguments.is_open:
        return set()
    given = map(compilation.arguments.value, ("metrics", "weighted_metrics"))
    names = {metric.constant for each in given if each for metric in leaves(each)}
    return set() if NOT_CONSTANT in names else names
