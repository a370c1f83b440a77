"""A tensor or variable is used as a dictionary key or put in a set.

Since 2.0, `==` on tensors compares their elements, so tensors, variables and Keras weights cannot
be hashed. `.ref()` gives a stand-in that can. TensorFlow 1 graphs, with their `feed_dict`, are not
affected.

## Wrong

```python
weight = tf.Variable(1.0)
rates = {weight: 0.1}
```

## Right

```python
weight = tf.Variable(1.0)
rates = {weight.ref(): 0.1}
```

## Fix

Uses `.ref()`, `experimental_ref()` in 2.0, or `id(...)` for Keras 3 weights, which have no `ref`.
Not safe: every lookup must change too.
"""

import libcst as cst

from eagereye.rule import (
    Container,
    Context,
    Editor,
    Facts,
    Finding,
    Fix,
    Hashing,
    ItemLoad,
    Kind,
    Rule,
    Severity,
    Site,
    Switch,
    Variable,
    dotted_name,
    quoted,
)

rule = Rule(
    "unhashable-tensor",
    Severity.ERROR,
    errors=[r"(Tensor|Variable) is unhashable", "unhashable type: '(Keras)?Variable'"],
)

_HASHABLE_UNDER = {Switch.GRAPH_MODE, Switch.IDENTITY_EQUALITY}


@rule.on(Hashing)
def check(hashing: Hashing, facts: Facts) -> Finding | None:
    value, site = hashing.value, hashing.site
    if not value.must_be(Kind.EAGER_TENSOR | Kind.GRAPH_TENSORS | Kind.VARIABLE):
        return None
    if facts.target.is_1x or hashing.context.in_graph_block or _HASHABLE_UNDER & facts.switches:
        return None
    if isinstance(value, Variable) and may_be_in_graph(value, hashing.context):
        return None
    what = "a variable" if value.must_be(Kind.VARIABLE) else "a tensor"
    is_whole = isinstance(site.node, cst.Call) and dotted_name(site.node.func) in (
        "set",
        "frozenset",
        "dict",
    )
    subject = f"Each item of {quoted(site)}" if is_whole else quoted(site)
    place = "a dictionary's key" if hashing.name == "key" else "in a set"
    method = "experimental_ref" if facts.target.is_early_2x else "ref"
    stand_in = (
        "id({item})" if isinstance(value, Variable) and value.is_keras_3 else f"{{item}}.{method}()"
    )
    title = "Use `id`" if stand_in.startswith("id") else f"Use `.{method}()`"
    fix = Fix.unsafe(title, use_stand_in, site, stand_in, is_whole)
    fixes = [] if is_looked_up_by_value(site, facts) else [fix]
    return Finding(site, f"{subject} is {what}, which cannot be {place}", fixes=fixes)


def is_looked_up_by_value(key: Site, facts: Facts) -> bool:
    """Among Python strings or numbers, a stand-in would match nothing."""
    tables = (each.container.value for each in facts.of(ItemLoad) if each.key.site == key)
    return any(
        each.must_be(Kind.PYTHON_SCALAR)
        for table in tables
        if isinstance(table, Container)
        for each in table.contents.keys
    )


def may_be_in_graph(variable: Variable, context: Context) -> bool:
    """A function with no caller in sight may be building a version 1 graph."""
    is_version_1 = variable.step is not None and "compat.v1" in (variable.step.name or "")
    return variable.birth.context.in_graph_block or (is_version_1 and not context.is_eager)


def use_stand_in(editor: Editor, site: Site, stand_in: str, is_whole: bool) -> None:
    if not is_whole:
        editor.replace(site, stand_in, item=site)
        return
    node = cst.ensure_type(site.node, cst.Call)
    if dotted_name(node.func) != "set":
        raise editor.decline()
    item = editor.fresh_name(site, "item")
    editor.replace(
        site,
        f"{{{stand_in.format(item=item)} for {item} in {{items}}}}",
        items=site.at(node.args[0].value),
    )
