"""Whether a write comes between two calls that share one graph."""

import libcst as cst

from eagereye.rule import (
    NOT_CONSTANT,
    Call,
    Facts,
    Kind,
    Load,
    Loop,
    Scalar,
    Stateful,
    Store,
    Trace,
    Wrapper,
)


def falls_between_calls(store: Store, load: Load, trace: Trace, facts: Facts) -> bool:
    is_same = (
        store.value.constant is not NOT_CONSTANT and store.value.constant == load.value.constant
    )
    if store.context.enclosing_trace or store.context.excludes(trace.outer):
        return False
    if any(
        loop in store.context.loops and _reuses_graph(loop, load, trace, facts)
        for loop in trace.outer.loops
    ):
        return not (
            is_same and isinstance(store.source and store.source.node, cst.Name | cst.BaseNumber)
        )
    return (
        load.time < store.time
        and not is_same
        and any(
            again.time > store.time
            and again.site == load.site
            and again.context.trace is not None
            and again.context.trace.outermost.key == trace.key
            and _python_arguments(again.context.trace.outermost, facts)
            == _python_arguments(trace, facts)
            for again in facts.reads(load.place)
        )
    )


def _reuses_graph(loop: Loop, load: Load, trace: Trace, facts: Facts) -> bool:
    """Whether every round of the loop calls the graph that the first round traced."""
    holder, key = load.place.owner, trace.key
    if loop.is_unrolled or (isinstance(holder, Stateful) and loop in holder.birth.context.loops):
        return False
    if isinstance(key, Wrapper):
        is_retraced = any(
            isinstance(each, Scalar) and each.changes_in for each in _python_arguments(trace, facts)
        )
        return loop not in key.context.loops and not is_retraced
    parts = key if isinstance(key, tuple) else ()
    return trace.is_keras_loop and not any(
        isinstance(each, Stateful) and loop in each.birth.context.loops for each in parts
    )


def _python_arguments(trace: Trace, facts: Facts) -> list[object]:
    """Other values for these make a new trace, which sees the change."""
    calls = facts.of(Call, "tf.function.__call__")
    call = next((each for each in calls if each.start <= trace.time <= each.time), None)
    values = [each.value for each in call.arguments] if call else []
    return [
        each if each.constant is NOT_CONSTANT else each.constant
        for each in values
        if each.must_be(Kind.PYTHON_SCALAR)
    ]
