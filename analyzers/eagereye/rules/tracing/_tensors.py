"""What several tracing rules ask about tensors, or do to them."""

from eagereye.rule import Editor, ItemLoad, Kind

GRAPH_VALUE = Kind.GRAPH_TENSOR | Kind.VARIABLE
"""In traced code, what has no value for Python to look at."""


def use_gather(editor: Editor, item: ItemLoad) -> None:
    editor.replace(
        item.site,
        "{tensorflow.gather}({items}, {index})",
        items=item.container.site,
        index=item.key.site,
    )
