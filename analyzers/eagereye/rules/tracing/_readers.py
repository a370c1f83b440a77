"""Who reads a tensor that traced code has stored."""

from enum import Enum, auto

from eagereye.rule import Call, Facts, Kind, Load, Site, Stateful, Store, Trace, leaves
from eagereye.rules.tracing._guards import is_in, is_outside, python_arms


class Reading(Enum):
    OUTSIDE = auto()
    """Eager code, or another trace."""
    CARRIED = auto()
    """The same code, before it stores the next value."""
    CACHED = auto()
    """The same code, which stores only if nothing is there yet."""
    NONE = auto()
    """Nothing in sight."""


def reading_of(store: Store, trace: Trace, facts: Facts) -> tuple[Reading, Site | None] | None:
    """`None` if it is, or may be, read only later in the same trace."""
    reads = facts.reads(store.place)
    writes = [each for each in facts.writes(store.place) if is_in(trace, each.context)]
    last = writes[-1].value
    if last is not store.value and not any(
        leaf.may_be(Kind.GRAPH_TENSORS) for leaf in leaves(last)
    ):
        return None  # The trace puts something else back.
    later = [each for each in reads if each.time > store.time and _gets(each, store)]
    if store.context.runs_once:
        outside = [each for each in later if not each.context.runs_once]
        return (Reading.OUTSIDE, outside[0].site) if outside else None
    earlier = [each for each in reads if is_in(trace, each.context) and each.time < writes[0].time]
    if earlier and store is writes[0]:
        arms = python_arms(store.context, trace.outermost.time)
        is_cache = any(arm.time <= each.time < store.time for arm in arms for each in earlier[:1])
        is_carried = any(each.value in store.value.ancestors() for each in earlier)
        if is_cache and not is_carried:
            return Reading.CACHED, next((each.site for each in later), earlier[0].site)
        if not any(each.context.is_eager for each in later):
            return Reading.CARRIED, earlier[-1].site
    if outside := [each for each in later if is_outside(trace, each.context)]:
        return (
            (Reading.OUTSIDE, outside[0].site)
            if not earlier or outside[0].context.trace is None
            else None
        )
    return _reading_elsewhere(store, trace, {each.site for each in reads}, facts)


def _may_call_back(call: Call) -> bool:
    """Whether code out of sight is given something through which it can reach a reader."""
    given = (leaf for value in (call.callee, *call.inputs) for leaf in leaves(value))
    return any(each.may_be(Kind.OBJECT | Kind.FUNCTION) for each in given)


def _gets(read: Load, store: Store) -> bool:
    step = read.value.step
    is_joined = step is not None and step.name == "either" and store.value in step.inputs
    return is_joined or store.value in read.value.options


def _reading_elsewhere(
    store: Store, trace: Trace, seen: set[Site], facts: Facts
) -> tuple[Reading, Site | None] | None:
    if store.site.path != facts.path:
        return None  # Its own file has the other readers.
    readers = [
        each
        for each in facts.everywhere(Load, store.place.name)
        if each.place.may_alias(store.place)
    ]
    if not readers:
        return (Reading.NONE, None) if store.place.is_attribute else None
    # A layer's `call` may be one part of a larger trace. A `tf.function`'s graph ends with it.
    if trace.outermost.way != "tf.function" or trace.is_presumed:
        return None
    later = (
        each for each in facts.of(Call) if each.time > store.time and is_in(trace, each.context)
    )
    if any(each.is_opaque and _may_call_back(each) for each in later):
        return None
    seen |= {
        each.site
        for each in readers
        if each.context.trace or (each.value.may_be(Kind.TENSORS) and each.value.step)
    }
    unseen = [
        each for each in readers if each.site not in seen and isinstance(each.place.owner, Stateful)
    ]
    return (Reading.OUTSIDE, unseen[0].site) if unseen else None
