"""A model with dropout or batch normalization is trained without `training=True`.

`fit` passes the flag for you, but in a loop or `train_step` of your own a model runs in inference
mode unless told otherwise. Nothing is dropped and the moving statistics never move, with no error,
in every 2.x release. Layers called inside `call` inherit the flag, and need none of their own.

## Wrong

```python
model = keras.Sequential([keras.layers.Dropout(0.5), keras.layers.Dense(1)])
optimizer = keras.optimizers.SGD()
with tf.GradientTape() as tape:
    loss = tf.reduce_mean(model(tf.ones((2, 4))))
weights = model.trainable_weights
optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights))
```

## Right

```python
model = keras.Sequential([keras.layers.Dropout(0.5), keras.layers.Dense(1)])
optimizer = keras.optimizers.SGD()
with tf.GradientTape() as tape:
    loss = tf.reduce_mean(model(tf.ones((2, 4)), training=True))
weights = model.trainable_weights
optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights))
```

## Fix

Adds `training=True`. That is not safe: fine-tuning often wants the statistics frozen. Write
`training=False` to say so.
"""

from eagereye.rule import (
    FIXED_MODE,
    Call,
    Editor,
    Entry,
    Facts,
    Finding,
    Fix,
    Link,
    Note,
    Object,
    Rule,
    Scalar,
    Severity,
    Stateful,
    Value,
    Variable,
    keras_parts,
    layer_table,
    leaves,
    quoted,
)

rule = Rule("missing-training-flag", Severity.WARNING)

_UPDATES = (
    "keras.optimizers.Optimizer.apply_gradients",
    "keras.optimizers.Optimizer.apply",
    ".apply_gradients",
)


@rule.on(Call, "keras.layers.Layer.__call__")
def check(call: Call, facts: Facts) -> Finding | None:
    model, given, context = call.receiver, call.arguments, call.context
    if not context.tapes or context.layers or not isinstance(model, Object):
        return None
    if given.is_open or "training" in given.keywords or len(given.positional) > 1:
        return None
    layer = _idle_layer(model, call, facts)
    if not (layer and (callee := call.callee_site) and _is_trained(model, call, facts)):
        return None
    if facts.target.is_1x or facts.everywhere(Call, "keras.backend.set_learning_phase"):
        return None
    return Finding(
        call.site,
        f"Without `training=True`, {quoted(callee)} is trained with its `{layer.class_name}` "
        "in inference mode",
        [Note(layer.origin, "this layer behaves differently in training")],
        [Fix.unsafe("Pass `training=True`", Editor.add_argument, call.site, "training=True")],
    )


def _idle_layer(model: Object, call: Call, facts: Facts) -> Object | None:
    """A layer that depends on the flag, and whose mode nothing inside the model has chosen."""
    chosen: set[Value | None] = set()
    for event in facts.between(call.start, call.time):
        if isinstance(event, Call) and event.name == call.name:
            mode = event.arguments.value("training") or event.arguments.value(1)
            if mode and not isinstance(mode, Scalar) and mode.constant is not None:
                chosen.add(event.receiver)
        elif isinstance(event, Entry):
            default = event.function.defaults.get("training")
            if default and default.constant is True and event.context.frame:
                chosen.add(event.context.frame.receiver)

    def is_settled(part: Stateful) -> bool:
        return part in chosen or FIXED_MODE in part.slots or keras_parts.may_be_frozen(part)

    layers = (each for each in keras_parts.parts(model, is_settled) if isinstance(each, Object))
    return next(filter(layer_table.depends_on_training, layers), None)


def _is_trained(model: Object, call: Call, facts: Facts) -> bool:
    for gradient in facts.of(
        Call, "tf.GradientTape.gradient", "keras.optimizers.Optimizer.minimize"
    ):
        target, sources = gradient.arguments.value(0), gradient.arguments.value(1)
        tape = gradient.arguments.value("tape") or gradient.receiver
        if not (target and sources and gradient.time > call.time and tape in call.context.tapes):
            continue
        owners = [keras_parts.owner_of(e) for e in leaves(sources) if isinstance(e, Variable)]
        if any(model in keras_parts.parts(owner) for owner in owners):
            is_applied = tape is not gradient.receiver or _is_applied(gradient, facts)
            if is_applied and _leads_to(call, target):
                return True
    return False


def _leads_to(call: Call, target: Value) -> bool:
    """Whether the gradient goes back through this call, unlike a target that is held fixed."""
    results = set(leaves(call.result))
    waiting = list(leaves(target))
    seen = set(waiting)
    for value in waiting:
        if value in results:
            return True
        if value.step and value.step.link is not Link.CUT:
            new = {part for each in value.step.inputs for part in each.options} - seen
            seen |= new
            waiting += new
    return False


def _is_applied(gradient: Call, facts: Facts) -> bool:
    results = set(leaves(gradient.result))
    return any(
        not results.isdisjoint(value.ancestors())
        for update in facts.of(Call, *_UPDATES)
        if update.time > gradient.time and (given := update.arguments.value(0))
        for value in leaves(given)
    )
