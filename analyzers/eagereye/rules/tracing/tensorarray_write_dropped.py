"""The result of `TensorArray.write` is thrown away in traced code.

In a graph, `write` changes nothing in place: it returns a new array, and only that array holds the
value. The old one reads as zeros, or is empty. Run eagerly the same line works, so the mistake
shows up only once `tf.function` is added, and with no error. This is so in every 2.x release.

## Wrong

```python
@tf.function
def squares():
    result = tf.TensorArray(tf.int32, size=3)
    for index in tf.range(3):
        result.write(index, index * index)
    return result.stack()
```

## Right

```python
@tf.function
def squares():
    result = tf.TensorArray(tf.int32, size=3)
    for index in tf.range(3):
        result = result.write(index, index * index)
    return result.stack()
```

## Fix

Assigns the result back. That is safe when the array is a name that the same function made.
"""

import libcst as cst

from eagereye.rule import Discard, Editor, Facts, Finding, Fix, Object, Rule, Severity, Site, quoted

rule = Rule(
    "tensorarray-write-dropped",
    Severity.WARNING,
    supersedes=["result-discarded"],
    errors=["Object was never used .*TensorArray"],
)


@rule.on(Discard, "tf.TensorArray.write", "tf.TensorArray.unstack", traced=True)
def check(discard: Discard, facts: Facts) -> Finding | None:
    call, array = discard.call, discard.call.receiver
    if not (isinstance(array, Object) and (receiver := call.receiver_site)):
        return None
    is_own_name = (
        isinstance(receiver.node, cst.Name) and array.birth.context.frame is call.context.frame
    )
    can_be_assigned = isinstance(receiver.node, cst.Name | cst.Attribute | cst.Subscript)
    fix = Fix(
        f"Assign the result to {quoted(receiver)}", is_own_name, assign_back, (call.site, receiver)
    )
    return Finding(
        call.site,
        f"In a graph this returns a new array and leaves {quoted(receiver)} as it was, "
        "so the value is lost",
        fixes=[fix] if can_be_assigned else [],
    )


def assign_back(editor: Editor, call: Site, array: Site) -> None:
    editor.replace(call.statement, "{name} = {call}", name=array.text, call=call)
