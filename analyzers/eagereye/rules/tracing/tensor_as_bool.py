"""Python asks whether a graph tensor is true.

A graph tensor has no value yet, so `assert`, `bool`, `any`, `all`, `max`, `min` and `sorted` raise
on it. AutoGraph rewrites `if`, `while`, `and`, `or` and `not` in a `tf.function`, but not
everywhere: never in `train_step` or a `Lambda`, and in Keras 3 not in `call`, losses or metrics
either. An `if` that worked in Keras 2 therefore raises from TensorFlow 2.16 on.

## Wrong

```python
class Clipped(keras.layers.Layer):
    def call(self, x):
        if tf.reduce_max(x) > 1.0:
            x = x / 255.0
        return x
```

## Right

```python
class Clipped(keras.layers.Layer):
    def call(self, x):
        return tf.cond(tf.reduce_max(x) > 1.0, lambda: x / 255.0, lambda: x)
```

## Fix

Uses `tf.cond`, `tf.maximum`, `tf.minimum` or `tf.debugging.Assert`, or turns AutoGraph back on. Not
safe: both branches must give the same dtype, and a failed assertion raises another exception.
"""

import libcst as cst

from eagereye.rule import Facts, Finding, Rule, Severity, TruthTest, quoted
from eagereye.rules.tracing._conditionals import graph_equivalents
from eagereye.rules.tracing._tensors import GRAPH_VALUE

rule = Rule(
    "tensor-as-bool",
    Severity.ERROR,
    supersedes=[
        "list-in-tensor-loop",
        "graph-tensor-leak",
        "frozen-value-in-trace",
        "side-effect-in-trace",
        "stale-capture",
    ],
    errors=[r"[Uu]sing a (symbolic )?`tf.Tensor` as a Python `bool`", "not declared to be dynamic"],
)

_CONVERTED = {
    "if": "`if`",
    "while": "`while`",
    "and": "`and`",
    "or": "`or`",
    "not": "`not`",
    "ternary": "`if`",
    "chain": "a chained comparison",
}


@rule.on(TruthTest, traced=True)
def check(test: TruthTest, facts: Facts) -> Finding | None:
    if not test.value.must_be(GRAPH_VALUE) or test.context.handles("TypeError"):
        return None
    how, code = test.name or "", quoted(test.site)
    if how not in _CONVERTED:
        asker = "a comprehension's `if`" if how == "filter" else f"`{how}`"
        subject = (
            "a graph tensor"
            if isinstance(test.site.node, cst.Call) and how not in ("assert", "filter")
            else code
        )
        message = (
            f"{asker[0].upper()}{asker[1:]} needs the value of {subject}, "
            "which is not known while tracing"
        )
    elif not test.context.is_converted or (how == "chain" and facts.target.is_early_2x):
        message = (
            f"{code} has no value while tracing, and {facts.target.label} does not convert "
            f"{_CONVERTED[how]} here, so it raises"
        )
    else:
        return None
    return Finding(test.site, message, fixes=graph_equivalents(test, facts))
