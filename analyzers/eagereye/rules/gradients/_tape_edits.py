"""The edits that move statements out of a tape's block."""

import libcst as cst

from eagereye.rule import Editor, Site, blocks


def move_out(editor: Editor, statement: Site, target: Site | None) -> None:
    name = _name_target(editor, target)
    editor.move_out(statement)
    if target:
        editor.insert_before(statement, "{name} = {target}", name=name, target=target)


def move_alone(editor: Editor, statement: Site, block: Site, target: Site | None) -> None:
    name = _name_target(editor, target)
    editor.move_after(statement, block)
    if target:
        editor.insert_before(statement, "{name} = {target}", name=name, target=target)


def tape_each_round(editor: Editor, block: Site, statement: Site, resets: list[Site]) -> None:
    (loop,) = blocks.body_of(block)
    body = blocks.body_of(loop)
    dropped = [blocks.whole_statement(each) for each in resets]
    recorded = [each for each in body[: body.index(statement)] if each not in dropped]
    if any(
        body.index(each) > body.index(recorded[0])
        for each in dropped
        if recorded and each in body[: body.index(statement)]
    ):
        raise editor.decline()
    if dropped:
        editor.delete(dropped)
    opening = cst.ensure_type(block.node, cst.With).items[0]
    editor.wrap_in_block(recorded, "with {opening}:", opening=block.at(opening))
    editor.unwrap(block)


def _name_target(editor: Editor, target: Site | None) -> str:
    """What computes the target has to stay in the block, under a name."""
    if target is None:
        return ""
    name = editor.fresh_name(target, "target")
    editor.replace(target, name)
    return name
