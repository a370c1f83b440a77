"""What several tracing rules ask about tensors, or do to them."""

from eagereye.rule import DIFFERENTIATIONS, Call, Editor, Facts, ItemLoad, Kind, Value, leaves

GRAPH_VALUE = Kind.GRAPH_TENSOR | Kind.VARIABLE
"""In traced code, what has no value for Python to look at."""


def holds_graph_tensor(value: Value, facts: Facts) -> bool:
    return any(
        leaf.must_be(Kind.GRAPH_TENSORS) or _is_differentiated(leaf, facts)
        for leaf in leaves(value)
    )


def _is_differentiated(value: Value, facts: Facts) -> bool:
    """What unseen code computes from a trace's inputs is a tensor if its gradient is taken."""
    return value.must_be(Kind.FROM_TRACE) and any(
        call.arguments.value(0) is value for call in facts.of(Call, *DIFFERENTIATIONS)
    )


def use_gather(editor: Editor, item: ItemLoad) -> None:
    editor.replace(
        item.site,
        "{tensorflow.gather}({items}, {index})",
        items=item.container.site,
        index=item.key.site,
    )
