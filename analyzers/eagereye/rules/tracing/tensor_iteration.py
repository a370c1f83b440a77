"""Python iterates over a graph tensor.

Unpacking, comprehensions, `list`, `sum`, `enumerate` and `zip` all ask a tensor for its items one
by one, which a graph tensor refuses even when its length is known. AutoGraph rewrites only the
`for` statement, and not in code that it leaves alone, such as a Keras 3 `call` or any `train_step`.

## Wrong

```python
@tf.function
def area(image):
    height, width, _ = tf.shape(image)
    return height * width
```

## Right

```python
@tf.function
def area(image):
    height, width, _ = tf.unstack(tf.shape(image), num=3)
    return height * width
```

## Fix

Uses `tf.unstack`, a reduction, or Python's `range` for a constant `tf.range`. Only the fix for
unpacking is safe: elsewhere `tf.unstack` needs a length that is known while tracing.
"""

import libcst as cst

from eagereye.rule import Editor, Facts, Finding, Fix, Iteration, Kind, Rule, Severity, Site, quoted
from eagereye.rules.tracing._tensors import GRAPH_VALUE

rule = Rule(
    "tensor-iteration",
    Severity.ERROR,
    supersedes=[
        "tensor-as-bool",
        "list-in-tensor-loop",
        "graph-tensor-leak",
        "side-effect-in-trace",
    ],
    errors=[
        r"[Ii]terating over (a symbolic )?`tf.Tensor` is not allowed",
        "Tensor objects are only iterable when",
    ],
)

_ASKERS = {"unpack": "Unpacking", "*": "Unpacking", "comprehension": "A comprehension"}


@rule.on(Iteration, traced=True)
def check(iteration: Iteration, facts: Facts) -> Finding | None:
    how, site = iteration.name or "", iteration.site
    if not iteration.value.must_be(GRAPH_VALUE) or (
        how == "for" and iteration.context.is_converted
    ):
        return None
    if iteration.context.handles("TypeError"):
        return None
    message = (
        f"{_ASKERS.get(how, f'`{how}`')} goes over the graph tensor {quoted(site)} in Python, "
        "which raises"
    )
    if how == "for":
        message = (
            f"{facts.target.label} does not convert `for` here, "
            f"so going over the graph tensor {quoted(site)} raises"
        )
    return Finding(site, message, fixes=[fix_for(iteration)])


def fix_for(iteration: Iteration) -> Fix:
    site, step, statement = iteration.site, iteration.value.step, iteration.site.statement.node
    if (
        iteration.name == "unpack"
        and isinstance(statement, cst.Assign)
        and statement.value is site.node
    ):
        targets = getattr(statement.targets[0].target, "elements", ())
        if targets and not any(isinstance(each, cst.StarredElement) for each in targets):
            return Fix.safe(
                "Use `tf.unstack`", Editor.wrap, site, "tensorflow.unstack", f"num={len(targets)}"
            )
    if iteration.name in ("sum", "max", "min"):
        return Fix.unsafe(f"Use `tf.reduce_{iteration.name}`", reduce, site, iteration.name)
    is_count = step is not None and step.name == "tf.range" and step.site == site
    if step and is_count and all(each.must_be(Kind.INTEGER) for each in step.inputs):
        return Fix.unsafe("Use Python's `range`", use_range, site)
    return Fix.unsafe("Use `tf.unstack`", unstack, site)


def unstack(editor: Editor, site: Site) -> None:
    loop = site.statement.node
    if (
        isinstance(loop, cst.For)
        and loop.iter is site.node
        and not isinstance(loop.target, cst.Name)
    ):
        raise editor.decline("it may be the rows that are unpacked")
    editor.wrap(site, "tensorflow.unstack")


def reduce(editor: Editor, tensor: Site, name: str) -> None:
    call = tensor.enclosing(cst.Call)
    if call is None or len(cst.ensure_type(call.node, cst.Call).args) != 1:
        raise editor.decline()
    editor.replace(call, f"{{tensorflow.reduce_{name}}}({{tensor}}, axis=0)", tensor=tensor)


def use_range(editor: Editor, call: Site) -> None:
    node = cst.ensure_type(call.node, cst.Call)
    if any(each.keyword for each in node.args):
        raise editor.decline("`range` takes no keywords")
    editor.replace(call.at(node.func), "range")
