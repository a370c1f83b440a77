"""A dataset is indexed like a list, or given to `next` like an iterator.

A `tf.data.Dataset` is a recipe for a stream: it can only be iterated over. `dataset[0]` and
`next(dataset)` raise `TypeError` in every 2.x release.

## Wrong

```python
dataset = tf.data.Dataset.range(8).batch(2)
first = dataset[0]
```

## Right

```python
dataset = tf.data.Dataset.range(8).batch(2)
first = next(iter(dataset))
```

## Fix

`dataset[0]` becomes `next(iter(dataset))`, which is safe. Other indices and slices use `skip` and
`take`, and `next` gets an iterator, made before any loop around it. Those are not safe: each new
iterator starts again from the first element.
"""

import libcst as cst

from eagereye.rule import (
    Call,
    Dataset,
    Editor,
    Facts,
    Finding,
    Fix,
    ItemLoad,
    Note,
    Operand,
    Rule,
    Severity,
    Site,
    quoted,
)
from eagereye.rules.data._moves import call_of, name_of

rule = Rule(
    "dataset-as-sequence",
    Severity.ERROR,
    errors=[r"'\w*Dataset(V\d\w*)?' object (is not subscriptable|is not an iterator)"],
)


@rule.on(ItemLoad)
def check_index(load: ItemLoad, facts: Facts) -> Finding | None:
    if not _is_dataset(load.container) or facts.target.is_1x or load.context.handles("TypeError"):
        return None
    dataset, index = load.container.site, load.key.value.constant
    fixes = []
    if type(index) is int and index >= 0:
        source = "{dataset}.skip({index})" if index else "{dataset}"
        arguments = (load.site, f"next(iter({source}))", dataset, load.key.site)
        title = "Take the element from an iterator"
        fixes.append(Fix(title, index == 0 and load.key.site.text == "0", _rewrite, arguments))
    elif (bounded := _one_sided_slice(load.site)) is not None:
        method, bound = bounded
        arguments = (load.site, f"{{dataset}}.{method}({{index}})", dataset, bound)
        fixes.append(Fix.unsafe(f"Use `{method}`", _rewrite, *arguments))
    return _finding(load.site, load.container, "cannot be indexed", fixes)


@rule.on(Call, "builtins.next")
def check_next(call: Call, facts: Facts) -> Finding | None:
    given = call.arguments.get(0)
    if not (given and _is_dataset(given)) or facts.target.is_1x:
        return None
    if call.context.handles("TypeError"):
        return None
    made = given.value.options[0]
    assert isinstance(made, Dataset)
    loops = [loop for loop in call.context.loops if loop not in made.birth.context.loops]
    fixes = []
    if not loops:
        fixes.append(Fix.unsafe("Make an iterator with `iter`", Editor.wrap, given.site, "iter"))
    elif loops[0].frame is call.context.frame and isinstance(given.site.node, cst.Name):
        title = "Make an iterator before the loop"
        fixes.append(Fix.unsafe(title, _iterate_before, loops[0].site, given.site))
    return _finding(call.site, given, "is not an iterator", fixes)


def _is_dataset(operand: Operand) -> bool:
    """Made by a call in sight: an annotation is often put on a dictionary of datasets."""
    return all(
        isinstance(option, Dataset) and isinstance(call_of(option).node, cst.Call)
        for option in operand.value.options
    )


def _finding(site: Site, dataset: Operand, problem: str, fixes: list[Fix]) -> Finding:
    made = dataset.value
    return Finding(
        site,
        f"{quoted(dataset.site)} is a dataset, which {problem}, so this raises `TypeError`",
        notes=[Note(name_of(made), "the dataset is made here")]
        if isinstance(made, Dataset)
        else [],
        fixes=fixes,
    )


def _one_sided_slice(subscript: Site) -> tuple[str, Site] | None:
    """`[:n]` is `take(n)` and `[n:]` is `skip(n)`, unless `n` counts from the end."""
    match subscript.node:
        case cst.Subscript(slice=[cst.SubscriptElement(slice=cst.Slice(step=None) as bounds)]):
            bound = bounds.lower or bounds.upper
            is_plain = bound and not isinstance(bound, cst.UnaryOperation)
            if bound and is_plain and not (bounds.lower and bounds.upper):
                return "skip" if bounds.lower else "take", subscript.at(bound)
    return None


def _rewrite(editor: Editor, site: Site, template: str, dataset: Site, index: Site) -> None:
    editor.replace(site, template, dataset=dataset, index=index)


def _iterate_before(editor: Editor, loop: Site, dataset: Site) -> None:
    name = editor.fresh_name(dataset, f"{dataset.text}_iterator")
    editor.insert_before(loop, f"{name} = iter({{dataset}})", dataset=dataset.text)
    editor.replace(dataset, name)
