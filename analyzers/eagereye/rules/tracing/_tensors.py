"""What several tracing rules ask about tensors, or do to them."""

from eagereye.rule import FLOAT_DTYPES, Editor, ItemLoad, Kind, Link, Value, dtype_of

GRAPH_VALUE = Kind.GRAPH_TENSOR | Kind.VARIABLE
"""In traced code, what has no value for Python to look at."""

_KEEP_FLOATS = ("tf.reduce_mean", "tf.reduce_sum", "tf.square", "tf.abs", "+", "-", "*", "/", "**")


def is_float(value: Value, depth: int = 6) -> bool:
    """Whether a tensor evidently holds floats, of whatever width."""
    step = value.step
    if dtype := dtype_of(value):
        return dtype in FLOAT_DTYPES
    if step is None or not depth or not value.must_be(Kind.TENSORS):
        return False
    if step.callee is not None:
        return step.callee.must_be(Kind.LOSS) or "Dense" in (step.name or "")
    is_kept = step.name in _KEEP_FLOATS or (step.link is Link.ALIAS and step.name == "border")
    return is_kept and any(
        each.must_be(Kind.FLOAT) or is_float(each, depth - 1) for each in step.inputs
    )


def use_gather(editor: Editor, item: ItemLoad) -> None:
    editor.replace(
        item.site,
        "{tensorflow.gather}({items}, {index})",
        items=item.container.site,
        index=item.key.site,
    )
