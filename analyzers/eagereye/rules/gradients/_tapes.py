"""What the rules about tapes have in common."""

from collections.abc import Iterable

import libcst as cst

from eagereye.rule import Arm, Call, Context, Kind, Note, Site, Step, Tape, Value, quoted, walk

NO_GRADIENTS = "No gradients provided for any variable"


def name_of(call: Call) -> str:
    """The tape, as a message names it."""
    return quoted(call.receiver_site) if call.receiver_site else "the tape"


def outcome_for(call: Call, source: Value) -> str:
    """The end of a message: which gradients are lost."""
    sources = call.arguments.get(1)
    if sources is None or sources.site == call.site:
        return "the gradient is `None`"
    if sources.value is source and sources.value.must_be(Kind.TENSOR | Kind.VARIABLE):
        return f"the gradient for {quoted(sources.site)} is `None`"
    return f"gradients for {quoted(sources.site)} are `None`"


def taken_here(call: Call) -> Note:
    return Note(call.site, "the gradient is taken here")


def site_beside(step: Step, context: Context) -> Site:
    """The step or, if it is in a helper, the call that leads to it from the code of `context`."""
    shared = list(context.frame.outwards()) if context.frame else []
    site = step.site
    for frame in step.context.frame.outwards() if step.context.frame else ():
        if frame in shared:
            break
        site = frame.site if isinstance(frame.site.node, cst.Call) else site
    return site


def earlier_use(call: Call, tape: Tape) -> Call | None:
    """The call that has used up a single-use tape: `call` itself if a loop repeats it."""
    entry = tape.entry_before(call.time)
    if entry is None or tape.is_persistent is not False or not tape.is_in_sight(call.time):
        return None
    if any(entry.time < reset.time < call.time for reset in tape.calls("reset")):
        return None
    for other in tape.differentiations:
        if entry.time < other.time < call.time and _may_both_run(other, call):
            return other
    for loop in tape.inner_loops(call.context, call.time):
        is_plain = not isinstance(loop.site.node, cst.Call) and not _may_stop_early(loop.site)
        if is_plain and not _doubts(call.context.arms_since(loop.time)):
            return call
    return None


def _may_both_run(first: Call, second: Call) -> bool:
    """Two separate conditions may well exclude each other, so one must imply the other."""
    mine, theirs = _doubts(first.context.arms), _doubts(second.context.arms)
    is_next_round = first.site == second.site
    if is_next_round and any(_may_stop_early(loop.site) for loop in first.context.loops[-1:]):
        return False
    return mine <= theirs or theirs <= mine


def _doubts(arms: Iterable[Arm]) -> set[Arm]:
    return {arm for arm in arms if not arm.is_certain}


def _may_stop_early(loop: Site) -> bool:
    return any(isinstance(node, cst.Break | cst.Return) for node in walk(loop.node))
