"""Whether traced code runs on every trace, or is kept to the first by a test of lasting state."""

from eagereye.rule import (
    Arm,
    Context,
    Event,
    Facts,
    Insertion,
    Kind,
    Link,
    Object,
    Site,
    Stateful,
    Store,
    Trace,
    Wrapper,
)

_PRESENCE_TESTS = ("is", "is not", "in", "not in", "not")


def is_in(trace: Trace, context: Context) -> bool:
    other = context.enclosing_trace
    return other is not None and other.outermost is trace.outermost


def is_outside(trace: Trace, context: Context) -> bool:
    """Whether code certainly runs apart from the trace. A function left uncalled may not."""
    if other := context.enclosing_trace:
        return other.outermost is not trace.outermost and not other.outermost.is_assumed
    caller = trace.outermost.outer.frame
    return context.is_eager or (
        caller is not None and any(frame is context.frame for frame in caller.outwards())
    )


def python_arms(context: Context, since: int) -> list[Arm]:
    return [arm for arm in context.arms_since(since) if not arm.is_graph_branch]


def _tests_presence(arm: Arm) -> bool:
    """Whether the condition asks if something has been made yet, as far as its form shows."""
    step = arm.test.step
    is_asked = step is not None and step.name in _PRESENCE_TESTS
    return is_asked or arm.is_certain or arm.test.may_be(Kind.BUILT_TEST)


def is_meant_once(event: Event, name: str, facts: Facts) -> bool:
    """Whether an effect on Python state called `name` is wanted for each trace, not each call."""
    if event.context.runs_once or "trac" in name.lower().replace("track", ""):
        return True
    trace = event.context.trace.outermost if event.context.trace else None
    if trace is None or any(map(_tests_presence, python_arms(event.context, trace.time))):
        return True
    return isinstance(trace.key, Wrapper) and _is_called_once(trace.key, trace, facts)


def _is_called_once(wrapper: Wrapper, trace: Trace, facts: Facts) -> bool:
    """A local `tf.function` that is called a single time has one trace for its one call."""
    is_local = wrapper.context.frame is not None and wrapper.context.frame is trace.outer.frame
    if not is_local or trace.outer.loops:
        return False
    return (
        sum(not isinstance(use, Store) for use in facts.uses(wrapper) if use.site != trace.site)
        == 1
    )


def is_guarded(context: Context, since: int, facts: Facts) -> bool:
    """Whether a test made at `since` or later can keep this code from running a second time."""
    return context.runs_once or any(
        _is_guard(arm, since, facts) for arm in python_arms(context, since)
    )


def _is_guard(arm: Arm, since: int, facts: Facts) -> bool:
    step = arm.test.step
    if arm.test.may_be(Kind.BUILT_TEST):
        return True
    if step and step.link is Link.OPAQUE and step.name != "attribute":
        return True
    if step and step.name == ("is" if arm.is_taken_when else "is not"):
        return True
    writes = (*facts.of(Store), *facts.of(Insertion))
    return any(
        _is_lasting(write, since)
        and (arm in write.context.arms or _answers_test(write, arm, facts))
        for write in writes
    )


def _answers_test(write: Event, arm: Arm, facts: Facts) -> bool:
    """As in `self.a = self.a or make()`: the place that was tested is written after the choice."""
    if not isinstance(write, Store) or write.time < arm.time:
        return False
    return any(read.site == arm.site for read in facts.reads(write.place))


def _is_lasting(write: Event, since: int) -> bool:
    if isinstance(write, Store) and not (write.place.is_attribute or write.is_declared):
        return False
    holder = write.place.owner if isinstance(write, Store) else getattr(write, "container", None)
    return not isinstance(holder, Stateful) or not _is_newer(holder, since, write)


def _is_newer(holder: Stateful, since: int, event: Event) -> bool:
    trace = event.context.enclosing_trace
    return not holder.outlives(trace) if trace else holder.birth.time > since


def outermost_constructor(site: Site, context: Context, trace: Trace) -> tuple[Site, Context]:
    """For state made by an object that was itself made in the trace, where that object is made."""
    for frame in context.frame.outwards() if context.frame else ():
        holder = frame.receiver
        is_setting_up = frame.function.name in ("__init__", "build") and isinstance(holder, Object)
        if (
            is_setting_up
            and isinstance(holder, Object)
            and holder.origin
            and not holder.outlives(trace)
        ):
            return outermost_constructor(holder.origin, holder.birth.context, trace)
    return site, context
