"""Edits that take a stage out of a pipeline, or put it elsewhere."""

import libcst as cst

from eagereye.rule import Dataset, Editor, Facts, Fix, Site, Store, blocks, walk
from eagereye.rules.data._pipeline import children, order_switch


def name_of(stage: Dataset) -> Site:
    """The `shuffle` of `a.shuffle(...)`: the call itself would take in the whole chain."""
    call = call_of(stage)
    function = call.node.func if isinstance(call.node, cst.Call) else call.node
    return call.at(function.attr if isinstance(function, cst.Attribute) else function)


def call_of(stage: Dataset) -> Site:
    assert stage.origin
    return stage.origin


def receiver_of(call: Site) -> Site | None:
    if isinstance(call.node, cst.Call) and isinstance(call.node.func, cst.Attribute):
        return call.at(call.node.func.value)
    return None


def can_repeat_at(code: Site, time: int, stage: Dataset, facts: Facts) -> bool:
    """Whether `code`, which ran at `time`, would mean the same where `stage` is made."""
    names = {node.value for node in walk(code.node) if isinstance(node, cst.Name)}
    place = call_of(stage)
    if names and (code.path, code.scope) != (place.path, place.scope):
        return False
    between = facts.between(*sorted([time, stage.birth.time]))
    return not any(isinstance(event, Store) and event.place.name in names for event in between)


def can_move(stage: Dataset, neighbour: Dataset, facts: Facts) -> bool:
    """Whether `stage` can be written beside `neighbour`, with the arguments that it has now."""
    here, there = stage.birth.context, neighbour.birth.context
    return (
        (here.frame, here.arms, here.loops) == (there.frame, there.arms, there.loops)
        and not stage.arguments.is_open
        and all(
            can_repeat_at(argument.site, stage.birth.time, neighbour, facts)
            for argument in stage.arguments
        )
    )


def fixes_moving_up(title: str, chain: list[Dataset], facts: Facts) -> list[Fix]:
    """Move the first of `chain` above the last, unless another pipeline would change with it."""
    is_private = all(len(children(each, facts)) == 1 for each in chain[1:])
    if is_private and can_move(chain[0], chain[-1], facts):
        return [Fix.unsafe(title, _move_up, chain[0], chain[-1])]
    return []


def _move_up(editor: Editor, stage: Dataset, later: Dataset) -> None:
    moved, anchor = call_of(stage), call_of(later)
    name = _name_updated_by(moved)
    if name and name == _name_updated_by(anchor):
        editor.move_before(moved.statement, anchor.statement)
    elif receiver := receiver_of(anchor):
        remove(editor, stage)
        append(editor, receiver, stage)


def append(editor: Editor, dataset: Site, stage: Dataset) -> None:
    """Write a copy of `stage` after the expression `dataset`."""
    call = call_of(stage)
    arguments = [
        (f"{each.keyword.value}=" if each.keyword else "") + call.at(each.value).outer_text
        for each in cst.ensure_type(call.node, cst.Call).args
    ]
    copy = f"{{dataset}}.{stage.method}({{arguments}})"
    editor.replace(dataset, copy, dataset=dataset, arguments=", ".join(arguments))


def remove(editor: Editor, stage: Dataset) -> None:
    call = call_of(stage)
    if _name_updated_by(call):
        editor.delete(call.statement)
    elif receiver := receiver_of(call):
        editor.replace(call, "{receiver}", receiver=receiver)
    else:
        raise editor.decline()


def keep_one_order(editor: Editor, *stages: Dataset) -> None:
    for stage in stages:
        switch = order_switch(stage) or ""
        if given := stage.arguments.get(switch):
            editor.replace(given.site, "False")
        else:
            editor.add_argument(call_of(stage), f"{switch}=False")


def _name_updated_by(call: Site) -> str | None:
    """The `a` of a statement that is just `a = a.method(...)`."""
    statement, receiver = blocks.whole_statement(call), receiver_of(call)
    node = statement.node
    if not (receiver and isinstance(node, cst.Assign) and node.value is call.node):
        return None
    targets = [statement.at(each.target).text for each in node.targets]
    return receiver.text if targets == [receiver.text] else None
