"""One optimizer is used to train two different models.

An optimizer makes its state for the variables that it first sees, and from TensorFlow 2.11 on it
raises for any other, even plain `SGD`. Older releases, and `optimizers.legacy`, allowed this. It is
common in cross-validation loops, and in GANs that share an optimizer.

## Wrong

```python
optimizer = keras.optimizers.Adam()
for fold in range(5):
    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    model.compile(optimizer, "mse")
    model.fit(np.ones((4, 2)), np.ones((4, 1)))
```

## Right

```python
for fold in range(5):
    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    model.compile(keras.optimizers.Adam(), "mse")
    model.fit(np.ones((4, 2)), np.ones((4, 1)))
```

## Fix

Makes another optimizer with the same arguments. That is not safe: the two no longer share a step
count, and code that sets the learning rate reaches only one. The other cure is to call
`optimizer.build` with all the variables first.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Editor,
    Facts,
    Finding,
    Fix,
    Keras,
    Note,
    Object,
    Rule,
    Severity,
    Stateful,
    Target,
    quoted,
)
from eagereye.rules.keras import _optimizer_uses as uses

rule = Rule(
    "optimizer-reused",
    Severity.ERROR,
    errors=[
        r"The optimizer cannot recognize variable",
        r"This optimizer can only be called for the variables it was originally built with",
    ],
)

_FIRST_STRICT_RELEASE = (2, 11)


@rule.on(Call, *uses.FITS, *uses.UPDATES)
def check(call: Call, facts: Facts) -> Finding | None:
    use = uses.use_in(call, facts)
    if not (use and _is_strict(use.optimizer, facts.target)):
        return None
    trained = uses.certainly_trained(use)
    if any(_is_new_each_round(part, use) for part in trained):
        cause, notes = "the model of the first round", []
    elif (first := _first_use(use, facts)) and _lacks_any(first, trained):
        cause, notes = "other variables", [Note(first.call.site, "it is first used here")]
    else:
        return None
    builds = facts.everywhere(Call, "keras.optimizers.Optimizer.build")
    if any(each.receiver and each.receiver.origin == use.optimizer.origin for each in builds):
        return None
    return Finding(
        use.mention,
        f"{quoted(use.mention)} is tied to {cause}, so {facts.target.label} raises when it is "
        "used on new ones",
        [Note(use.optimizer.origin, "the optimizer is made here"), *notes],
        [Fix.unsafe("Use an optimizer of its own", make_another, use, bool(notes))],
    )


def _is_strict(optimizer: Object, target: Target) -> bool:
    is_stock = optimizer.cls is None and optimizer.base_arguments is not None
    is_modern = str(optimizer.api).rpartition(".")[0] == "keras.optimizers"
    is_public = optimizer.keras not in (None, Keras.STALE_COPY)
    return is_stock and is_modern and is_public and target.tensorflow >= _FIRST_STRICT_RELEASE


def _is_new_each_round(part: Stateful, use: uses.Use) -> bool:
    born, outer = part.birth.context, use.optimizer.birth.context.loops
    return any(
        not loop.is_unrolled
        and isinstance(loop.site.node, cst.For | cst.While)
        and loop not in outer
        and loop in use.call.context.loops
        and all(arm.is_certain for arm in born.arms_since(loop.time))
        and not born.runs_once
        for loop in born.loops
    )


def _first_use(use: uses.Use, facts: Facts) -> uses.Use | None:
    for call in facts.of(Call, *uses.FITS, *uses.UPDATES):
        if call.time >= use.call.time:
            break
        other = uses.use_in(call, facts)
        if other and other.optimizer is use.optimizer:
            return None if call.context.excludes(use.call.context) else other
    return None


def _lacks_any(first: uses.Use, trained: list[Stateful]) -> bool:
    covered = uses.covered_by(first)
    if covered is None:
        return False
    return any(
        part not in covered and getattr(part, "holder", None) not in covered for part in trained
    )


def make_another(editor: Editor, use: uses.Use, has_two_uses: bool) -> None:
    made, mention = use.optimizer.origin, use.mention
    if not (made and made.path == mention.path and isinstance(mention.node, cst.Name)):
        raise editor.decline()
    statement = made.statement
    is_visible = made.scope in ("", mention.scope) and isinstance(statement.node, cst.Assign)
    if not (is_visible and statement.text.startswith(f"{mention.text} ")):
        raise editor.decline()
    if use.call.name in uses.FITS:
        editor.replace(mention, "{new}", new=made.text)
    elif has_two_uses and not any(loop.is_unrolled for loop in use.call.context.loops):
        name = editor.fresh_name(made, mention.text)
        editor.insert_after(statement, "{name} = {new}", name=name, new=made.text)
        editor.replace(mention, name)
    else:
        raise editor.decline()
