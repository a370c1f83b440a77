"""A `@tf.function` method is taken from an object that nothing keeps.

Such a method holds its object only weakly. In `Scaler(2.0).apply(x)` the object is gone before the
call begins, so `self` is `None` and the method raises as soon as it uses it. In 2.0 it raises even
if it does not.

## Wrong

```python
class Scaler:
    def __init__(self, factor):
        self.factor = factor

    @tf.function
    def apply(self, x):
        return x * self.factor


result = Scaler(2.0).apply(tf.ones(2))
```

## Right

```python
class Scaler:
    def __init__(self, factor):
        self.factor = factor

    @tf.function
    def apply(self, x):
        return x * self.factor


scaler = Scaler(2.0)
result = scaler.apply(tf.ones(2))
```

## Fix

Gives the object a name first. That is safe in a simple statement that evaluates nothing before it.
"""

import libcst as cst

from eagereye.rule import (
    Editor,
    Facts,
    Finding,
    Fix,
    Function,
    Insertion,
    Keras,
    Load,
    Method,
    Note,
    Object,
    Rule,
    Severity,
    Site,
    Store,
    Wrapper,
    function_in,
    quoted,
)
from eagereye.rules.tracing._classes import name_for_class, names_in

rule = Rule(
    "method-on-temporary",
    Severity.ERROR,
    errors=[
        "in user code: .*'NoneType' object has no attribute",
        "missing 1 required positional argument",
    ],
)


@rule.on(Load)
def check(load: Load, facts: Facts) -> Finding | None:
    method, holder, node = load.value, load.place.owner, load.site.node
    if (
        type(method) is not Method
        or not isinstance(node, cst.Attribute)
        or not isinstance(node.value, cst.Call)
    ):
        return None
    wrapper, made, function = method.function, load.site.at(node.value), function_in(method)
    if not (isinstance(wrapper, Wrapper) and wrapper.name == "tf.function" and function):
        return None
    if (
        not isinstance(holder, Object)
        or holder.origin != made
        or is_kept_alive(holder, load, facts)
    ):
        return None
    reads_self = bool(set(function.parameters[:1]) & names_in(function.site.at(function.node.body)))
    if not (reads_self or facts.target.is_early_2x):
        return None
    return Finding(
        load.site,
        f"Nothing keeps {quoted(made)} alive, so it is gone by the time `{load.name}` runs",
        notes=[Note(wrapper.origin, "this holds its object only weakly")],
        fixes=[
            Fix(
                "Give the object a name first",
                comes_first(made),
                name_it,
                (made, holder.class_name),
            )
        ],
    )


def is_kept_alive(holder: Object, load: Load, facts: Facts) -> bool:
    """Keras 3's objects, and those that hold their own methods, refer to themselves."""
    has_cycle = any(isinstance(each, Method | Wrapper | Function) for each in holder.slots.values())
    is_stored = any(
        isinstance(use, Store | Insertion) and use.time < load.time for use in facts.uses(holder)
    )
    return (
        holder.keras is Keras.KERAS_3 or has_cycle or is_stored or facts.escapes(holder, load.time)
    )


def comes_first(made: Site) -> bool:
    node = made.statement.node
    value = node.value if isinstance(node, cst.Assign | cst.Expr | cst.Return) else None
    while isinstance(value, cst.Call | cst.Attribute) and value is not made.node:
        value = value.func if isinstance(value, cst.Call) else value.value
    return value is made.node


def name_it(editor: Editor, made: Site, class_name: str) -> None:
    inner = made.enclosing(cst.Lambda, cst.BaseComp, cst.While)
    if inner and inner.statement == made.statement:
        raise editor.decline("it is evaluated several times")
    name = editor.fresh_name(made, name_for_class(class_name))
    editor.insert_before(made, f"{name} = {{made}}", made=made)
    editor.replace(made, name)
