"""Which fixes can take a gradient call out of its tape's block."""

from collections.abc import Sequence

import libcst as cst

from eagereye.rule import (
    DIFFERENTIATIONS,
    Block,
    Call,
    Facts,
    Fix,
    Site,
    Tape,
    Value,
    blocks,
    leaves,
    walk,
)
from eagereye.rules.gradients._tape_edits import move_alone, move_out, tape_each_round


def feeds_later_target(call: Call, later_calls: Sequence[Call]) -> bool:
    """Whether the result of `call` may be differentiated again."""
    for later in later_calls:
        for value in _led_to_target(later) if later.time > call.time else ():
            is_anything = not (value.kinds or value.step or value.origin)
            if is_anything or (value.step and value.step.site == call.site):
                return True
    return False


def fixes_for(call: Call, tape: Tape, facts: Facts) -> list[Fix]:
    entry = tape.entry_before(call.time)
    if entry is None or not entry.block.site.contains(call.site):
        return []
    block, statement = entry.block, blocks.whole_statement(call.site)
    owner = blocks.block_owner(statement)
    managers = [each.manager for each in call.context.blocks if each.site == block.site]
    others = [each for each in facts.of(Call, *DIFFERENTIATIONS) if each.receiver in managers]
    if owner is None or feeds_later_target(call, others):
        return []
    needs_tape = [
        each
        for each in tape.calls("watch", "reset", "stop_recording")
        if block.time < each.time < block.end
    ]
    target = _computed_target(call)
    if isinstance(owner.node, cst.For | cst.While) and blocks.body_of(block.site) == [owner]:
        resets = [each.site for each in needs_tape if each.name == "tf.GradientTape.reset"]
        if target or len(managers) > 1:
            return []
        return [
            Fix.unsafe(
                "Open a new tape in each round", tape_each_round, block.site, statement, resets
            )
        ]
    outermost = next(
        each
        for each in (statement, *map(blocks.whole_statement, statement.ancestors()))
        if blocks.block_owner(each) == block.site
    )
    title = "Move it out of the `with` block"
    body = blocks.body_of(block.site)
    rest = body[body.index(outermost) + (target is not None) :]
    if outermost == body[0] and target is None:
        return []
    if not _is_needed_inside(rest, [each.site for each in needs_tape], others, block):
        if outermost != statement and target:
            return []
        is_safe = len(managers) == 1 and outermost == statement and not target
        return [Fix(title, is_safe, move_out, (outermost, target))]
    if outermost == statement and _can_wait(statement, body[body.index(statement) + 1 :]):
        return [Fix.unsafe(title, move_alone, statement, block.site, target)]
    return []


def _computed_target(call: Call) -> Site | None:
    target = call.arguments.get(0)
    computes = (cst.Call, cst.BinaryOperation, cst.UnaryOperation, cst.Subscript)
    is_computed = target and any(isinstance(node, computes) for node in walk(target.site.node))
    return target.site if target and is_computed else None


def _led_to_target(call: Call) -> set[Value]:
    target = call.arguments.value(0)
    return {each for leaf in (leaves(target) if target else ()) for each in leaf.ancestors()}


def _is_needed_inside(
    statements: list[Site], tape_uses: list[Site], calls: Sequence[Call], block: Block
) -> bool:
    """Whether one of `statements` uses the tape otherwise, or computes a part of a target."""
    sites = list(tape_uses)
    for step in {value.step for call in calls for value in _led_to_target(call)}:
        if step and block.time < step.time <= block.end:
            frames = step.context.frame.outwards() if step.context.frame else ()
            sites += [step.site, *(frame.site for frame in frames)]
    return any(statement.contains(site) for site in set(sites) for statement in statements)


def _can_wait(statement: Site, following: list[Site]) -> bool:
    """Whether it only assigns to names that the rest of the block does not mention."""
    if not isinstance(statement.node, cst.Assign):
        return False
    assigned = {name for each in statement.node.targets for name in _names_in(each)}
    leaves_early = (cst.Return, cst.Break, cst.Continue)
    return not any(
        assigned & _names_in(each.node)
        or any(isinstance(node, leaves_early) for node in walk(each.node))
        for each in following
    )


def _names_in(node: cst.CSTNode) -> set[str]:
    return {each.value for each in walk(node) if isinstance(each, cst.Name)}
