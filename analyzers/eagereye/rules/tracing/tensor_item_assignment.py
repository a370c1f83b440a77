"""A tensor or variable is assigned to by index, as if it were an array.

Tensors cannot be changed, and variables change only through their methods, so `x[i] = value` raises
on both, traced or not, in every release.

## Wrong

```python
row = tf.zeros(3)
row[1] = 1.0
```

## Right

```python
row = tf.zeros(3)
row = tf.tensor_scatter_nd_update(row, [[1]], [1.0])
```

## Fix

Uses `assign` on the slice of a variable, or `tf.tensor_scatter_nd_update` for a tensor. Not safe:
`assign` passes no gradient to the value, and other names keep the old tensor.
"""

import libcst as cst

from eagereye.rule import (
    Editor,
    Facts,
    Finding,
    Fix,
    ItemStore,
    Kind,
    Note,
    Rule,
    Severity,
    Variable,
    quoted,
)

rule = Rule(
    "tensor-item-assignment",
    Severity.ERROR,
    errors=["(Tensor|Variable)' object does not support item assignment"],
)

_SCATTERS = {None: "update", "+": "add", "-": "sub"}


@rule.on(ItemStore)
def check(store: ItemStore, facts: Facts) -> Finding | None:
    holder, site = store.container
    # Of all that a layer or a loss may be given, only a tensor is indexed in these ways.
    has_axes = len(getattr(store.site.node, "slice", ())) > 1
    is_tensor_index = has_axes or store.key.value.must_be(Kind.GRAPH_TENSOR)
    immutable = Kind.VARIABLE | (Kind.TENSORS if is_tensor_index else Kind.TENSOR)
    if not holder.must_be(immutable) or store.context.handles("TypeError"):
        return None
    if isinstance(holder, Variable):
        fix = Fix.unsafe("Use `assign`", use_assign, store, holder.is_keras_3)
    else:
        fix = Fix.unsafe("Make an updated tensor", use_scatter, store)
    what = "a variable" if isinstance(holder, Variable) else "a tensor"
    return Finding(
        store.site,
        f"{quoted(site)} is {what}, so assigning to a part of it raises",
        notes=[Note(holder.origin, "it is made here")],
        fixes=[fix]
        if store.source and len(getattr(store.site.statement.node, "targets", [0])) == 1
        else [],
    )


def use_assign(editor: Editor, store: ItemStore, is_keras_3: bool) -> None:
    part, holder = store.site.text, store.container.site.text
    target = part.replace(holder, f"{holder}.value", 1) if is_keras_3 else part
    value = f"{{part}} {store.operator} {{value}}" if store.operator else "{value}"
    editor.replace(
        store.site.statement,
        f"{{target}}.assign({value})",
        target=target,
        part=part,
        value=store.source or "",
    )


def use_scatter(editor: Editor, store: ItemStore) -> None:
    node, holder = cst.ensure_type(store.site.node, cst.Subscript), store.container.site
    indices = [each.slice.value for each in node.slice if isinstance(each.slice, cst.Index)]
    is_position = len(indices) == len(node.slice) and not any(
        isinstance(each, cst.UnaryOperation | cst.Comparison | cst.Ellipsis) for each in indices
    )
    if not is_position or store.operator not in _SCATTERS or isinstance(holder.node, cst.Call):
        raise editor.decline("it is not one position of a named tensor")
    editor.replace(
        store.site.statement,
        f"{{name}} = {{tensorflow.tensor_scatter_nd_{_SCATTERS[store.operator]}}}({{name}}, "
        f"[[{{at}}]], [{{value}}])",
        name=holder.text,
        at=[store.site.at(each).text for each in indices],
        value=store.source or "",
    )
