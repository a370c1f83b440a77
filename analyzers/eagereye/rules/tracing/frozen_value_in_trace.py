"""A Python random number, or the time, is built into a graph.

Python runs only while the graph is traced. A value from `random`, `np.random` or the clock becomes
a constant of that graph, so every call, element and epoch gets the same "random" number. Nothing
raises: the augmentation or the noise is just not there.

## Wrong

```python
@tf.function
def add_noise(x):
    return x + np.random.normal(size=4)
```

## Right

```python
@tf.function
def add_noise(x):
    return x + tf.random.normal([4])
```

## Fix

Uses `tf.random` or `tf.timestamp`. Not safe: they are seeded apart from Python and NumPy, and give
other dtypes.
"""

from eagereye.rule import (
    Call,
    Event,
    Facts,
    Finding,
    Kind,
    Object,
    Return,
    Rule,
    Severity,
    Trace,
    TruthTest,
    Value,
    quoted,
)
from eagereye.rules.tracing._draws import graph_draw
from eagereye.rules.tracing._guards import is_guarded, is_in

rule = Rule(
    "frozen-value-in-trace", Severity.WARNING, supersedes=["side-effect-in-trace", "stale-capture"]
)

_CLOCKS = ("time.time", "time.perf_counter", "time.monotonic", "time.time_ns", "time.process_time")
_NOT_DRAWS = ("seed", "default_rng", "RandomState", "Random", "Generator", "get_state", "getstate")


@rule.on(Call, traced=True)
def check(call: Call, facts: Facts) -> Finding | None:
    name, trace = call.name or "", call.context.trace
    if not trace or not (name.startswith(("random.", "numpy.random.")) or name in _CLOCKS):
        return None
    if name.endswith(_NOT_DRAWS) or is_seeded_here(call, trace, facts):
        return None
    use = use_in_graph(call.result, trace, facts)
    if use is None or is_guarded(call.context, trace.outermost.time, facts):
        return None
    what = "time" if name in _CLOCKS else "value"
    can_be_tensor = not isinstance(use, TruthTest) or use.context.is_converted
    return Finding(
        call.site,
        f"{quoted(call.site)} runs only while tracing, so every call gets the same {what}",
        fixes=graph_draw(call, facts) if can_be_tensor else [],
    )


def is_seeded_here(call: Call, trace: Trace, facts: Facts) -> bool:
    """A fixed seed in the trace asks for the same numbers each time."""
    generator = call.receiver
    if isinstance(generator, Object):
        return not generator.outlives(trace) and any(True for _ in generator.arguments)
    seeds = facts.of(Call, "random.seed", "numpy.random.seed")
    return any(is_in(trace, each.context) and each.time < call.time for each in seeds)


def use_in_graph(drawn: Value, trace: Trace, facts: Facts) -> Event | None:
    """Where the value reaches a tensor, a branch or the result. Names and messages do not count."""
    seen, waiting = {drawn}, [drawn]
    while waiting:
        value = waiting.pop()
        for use in facts.uses(value):
            frame, result = use.context.frame, getattr(use, "result", None)
            is_result = (
                isinstance(use, Return) and frame is not None and frame.caller is trace.outer.frame
            )
            if not is_in(trace, use.context) or is_only_a_label(use, value):
                continue
            if (
                is_result
                or isinstance(use, TruthTest)
                or (result and result.must_be(Kind.TENSORS) and is_computed(use))
            ):
                return use
            if (
                result
                and result not in seen
                and not result.may_be(Kind.STRING | Kind.VARIABLE)
                and is_computed(use)
            ):
                seen.add(result)
                waiting.append(result)
    return None


def is_computed(use: Event) -> bool:
    """A project function's own events show what it does with its arguments."""
    return not isinstance(use, Call) or use.name is not None or use.is_opaque


def is_only_a_label(use: Event, value: Value) -> bool:
    if not isinstance(use, Call) or "stateless" in (use.name or ""):
        return False
    return any(use.arguments.value(parameter) is value for parameter in ("name", "seed"))
