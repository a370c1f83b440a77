"""A Python list is filled, or indexed, by a loop that runs in the graph.

The body of a loop over a tensor or a dataset is traced once, however many rounds it later runs. A
list that it appends to gets a single tensor, which raises when used after the loop. A Python list
cannot be indexed by a graph tensor either.

## Wrong

```python
@tf.function
def squares(count):
    values = []
    for index in tf.range(count):
        values.append(tf.cast(index * index, tf.float32))
    return tf.stack(values)
```

## Right

```python
@tf.function
def squares(count):
    values = tf.TensorArray(tf.float32, size=0, dynamic_size=True)
    for index in tf.range(count):
        values = values.write(values.size(), tf.cast(index * index, tf.float32))
    return values.stack()
```

## Fix

Uses a `tf.TensorArray`, which keeps gradients, or `tf.gather`. Not safe: all elements must have one
dtype and shape.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Container,
    Editor,
    Facts,
    Finding,
    Fix,
    Insertion,
    ItemLoad,
    Kind,
    Load,
    Note,
    Rule,
    Severity,
    dtype_of,
    leaves,
    quoted,
)
from eagereye.rules.tracing._tensors import use_gather

rule = Rule(
    "list-in-tensor-loop",
    Severity.ERROR,
    supersedes=["graph-tensor-leak", "side-effect-in-trace", "stale-capture"],
    errors=[
        "is out of scope and cannot be used here",
        "cannot be accessed from .*while_body",
        "it is defined in another function or code block",
        "(list|tuple) indices must be integers or slices, not (Symbolic)?Tensor",
        "Tensor' object cannot be interpreted as an integer",
    ],
)


@rule.on(Insertion, "append", "extend", "insert", traced=True)
def check_append(append: Insertion, facts: Facts) -> Finding | None:
    loop, items = append.context.graph_loop, append.container
    if not (loop and isinstance(items, Container)) or loop in items.birth.context.loops:
        return None
    is_graph_loop = append.context.is_converted or isinstance(loop.site.node, cst.Call)
    if not is_graph_loop or not any(
        each.must_be(Kind.GRAPH_TENSORS) for value in append.values for each in leaves(value)
    ):
        return None
    reads = [load for load in facts.of(Load) if load.value is items and load.time >= loop.end]
    if not reads:
        return None
    return Finding(
        append.site,
        "This loop's body is traced once, "
        f"so {quoted(reads[0].site)} gets a single tensor that cannot be used after it",
        notes=[Note(reads[0].site, "the list is read here")],
        fixes=[Fix.unsafe("Use a `tf.TensorArray`", use_array, append, items, reads, facts)],
    )


def use_array(
    editor: Editor, append: Insertion, items: Container, reads: list[Load], facts: Facts
) -> None:
    node, name, made = append.site.node, reads[0].site, items.origin
    stacks = [
        call.site
        for call in facts.of(Call, "tf.stack", "tf.convert_to_tensor")
        if [each.value for each in call.arguments] == [items]
    ]
    appends = {each.site for each in facts.of(Insertion) if each.container is items}
    is_local = isinstance(name.node, cst.Name) and items.birth.context.frame is append.context.frame
    is_simple = (
        made is not None and made.text == "[]" and len(appends) == 1 and append.name == "append"
    )
    if not (
        made and is_local and is_simple and isinstance(node, cst.Call) and len(stacks) == len(reads)
    ):
        raise editor.decline("the list is used for more than stacking")
    dtype = dtype_of(append.values[0]) or "float32"
    editor.replace(
        made, f"{{tensorflow.TensorArray}}({{tensorflow.{dtype}}}, size=0, dynamic_size=True)"
    )
    write = "{name} = {name}.write({name}.size(), {value})"
    editor.replace(
        append.site.statement, write, name=name.text, value=append.site.at(node.args[0].value)
    )
    for stack in set(stacks):
        editor.replace(stack, "{name}.stack()", name=name.text)


@rule.on(ItemLoad, traced=True)
def check_index(item: ItemLoad, facts: Facts) -> Finding | None:
    items, index = item.container, item.key
    if not (items.value.must_be(Kind.SEQUENCE) and index.value.must_be(Kind.GRAPH_TENSOR)):
        return None
    holds_numbers = all(
        each.must_be(Kind.NUMBER | Kind.TENSOR | Kind.STRING) for each in leaves(items.value)
    )
    return Finding(
        item.site,
        f"{quoted(index.site)} is a graph tensor, "
        f"which cannot index the Python list {quoted(items.site)}",
        fixes=[Fix.unsafe("Use `tf.gather`", use_gather, item)] if holds_numbers else [],
    )
