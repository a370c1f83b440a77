"""An argument is one that this release of TensorFlow or Keras refuses, or silently ignores.

`Adam(lr=0.01)` works up to 2.10, is ignored from 2.11 to 2.15, so that training runs at the default
rate, and raises in Keras 3. `decay=` goes the other way: it raises in 2.15 and is ignored in
Keras 3. An ignored argument is a warning.

The rule knows every keyword that the tables of signatures show to be gone, TensorFlow 1's
(`keep_dims`, `keep_prob`) among them. It also knows what Keras 3 takes only in another place or
form: the name as the first argument of `add_weight`, metrics by position or without a list, a
number for a shape, a float for a count of steps, `reduction="auto"`, a `/` in a layer's name,
and a flag passed to a layer by position.

## Wrong

```python
optimizer = keras.optimizers.Adam(lr=0.01)
```

## Right

```python
optimizer = keras.optimizers.Adam(learning_rate=0.01)
```

## Fix

Renames the argument, or gives it its new form; both are safe. Removing an argument, turning `decay`
into a schedule and moving `batch_input_shape` to a `keras.Input` are not.
"""

from collections.abc import Iterator

from eagereye.rule import (
    Call,
    Facts,
    Finding,
    Keras,
    Object,
    Rule,
    Severity,
    keywords,
    paths,
    symbols,
)
from eagereye.rules.api._arguments import keyword_site
from eagereye.rules.api._changed_forms import FORMS
from eagereye.rules.api._guards import is_guarded, keras_called, release_label
from eagereye.rules.api._keyword_fixes import is_neutral, keyword_fixes
from eagereye.rules.api._refused_values import refused_values

rule = Rule(
    "removed-argument",
    Severity.ERROR,
    errors=[
        r"Argument\(?s\)? not recognized: \{",
        r"Unrecognized keyword arguments passed to",
        r"unexpected keyword argument '(keep_dims|keep_prob|reduction_indices|dim|dimension"
        r"|nb_epoch|workers|use_multiprocessing|max_queue_size|period|sample_weight_mode|write_grads)'",
        r"decay is deprecated in the new Keras optimizer",
        r"`name` must be passed as a keyword argument|add_weight\(\) got multiple values",
        r"Expected `(loss_weights|metrics)` argument to be a|`loss_weights` argument",
        r"Invalid value for argument `reduction`",
        r"'numpy\.float64' object cannot be interpreted as an integer",
        r"dtype='string' is not a valid dtype for Keras type promotion",
        r"Cannot convert '\w+' to a shape",
        r"Only input tensors may be passed as positional arguments",
        r"must be a string and cannot contain character `/`",
    ],
)

_ERRORS = ("TypeError", "ValueError")


@rule.on(Call)
def check_keywords(call: Call, facts: Facts) -> list[Finding] | None:
    name = call.name
    if not (call.arguments.keywords and name and name.startswith(("tf.", "keras."))):
        return None
    return None if facts.target.is_1x else [*_keywords(call, name, facts)]


def _keywords(call: Call, name: str, facts: Facts) -> Iterator[Finding]:
    receiver, keras = call.receiver, keras_called(call)
    is_base_call = name.endswith(".__init__") and isinstance(receiver, Object)
    made = receiver if is_base_call else call.result
    if isinstance(receiver, Object) and receiver.api:
        # A subclass may well have a signature of its own.
        owner = receiver.api if symbols.bases(receiver.api) else name.rpartition(".")[0]
        name = receiver.api if is_base_call else f"{owner}.{paths.last_name(name)}"
    if is_guarded(call.context, *_ERRORS):
        return
    if isinstance(made, Object) and made.keras and made.api == name:
        yield from refused_values(call, made, facts)
    for keyword, operand in call.arguments.keywords.items():
        change = keywords.removed_keyword(name, keyword, facts.target, keras)
        if change is None or (change.is_ignored and is_neutral(keyword, operand)):
            continue
        site = keyword_site(operand, keyword)
        if site or not call.arguments.is_open:
            yield Finding(
                site or operand.site,
                _message(paths.last_name(name), keyword, change, release_label(keras, "", facts)),
                fixes=[*keyword_fixes(call, site, operand, change, facts)] if site else [],
                severity=Severity.WARNING if change.is_ignored else None,
            )


def _message(callee: str, keyword: str, change: keywords.RemovedKeyword, label: str) -> str:
    advice = {
        keywords.Remedy.RENAME: f"it is now `{change.detail}`",
        keywords.Remedy.COMPLEMENT: f"it takes `{change.detail}`, which is one minus that",
        keywords.Remedy.SCHEDULE: "give it a learning rate schedule",
        keywords.Remedy.INPUT_LAYER: "give `batch_shape` to `keras.Input`",
    }.get(change.remedy, change.detail)
    verb = "ignores" if change.is_ignored else "does not take"
    return f"In {label}, `{callee}` {verb} `{keyword}`" + (f"; {advice}" if advice else "")


@rule.on(Call, *FORMS)
def check_form(call: Call, facts: Facts) -> Iterator[Finding] | None:
    if keras_called(call) is not Keras.KERAS_3 or is_guarded(call.context, *_ERRORS):
        return None
    return FORMS[call.name or ""](call, facts) if call.callee_site else None
