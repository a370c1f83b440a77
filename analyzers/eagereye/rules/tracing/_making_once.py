"""Which fixes to offer for state that traced code makes anew each time."""

import libcst as cst

from eagereye.rule import Call, Facts, Fix, Kind, Site, Value
from eagereye.rules.tracing._classes import (
    class_of,
    name_for_class,
)
from eagereye.rules.tracing._guards import is_in
from eagereye.rules.tracing._hoisting import guard, hoist


def make_once(
    made: Value, site: Site, call: Call, facts: Facts, may_guard: bool = True
) -> list[Fix]:
    """The fixes for `made`, which the constructor at `site` makes anew in each trace."""
    trace = call.context.enclosing_trace
    makers = [
        each
        for each in facts.of(Call)
        if (each.site == site or each.result is made)
        and each.callee_site
        and (not trace or is_in(trace, each.context))
    ]
    makers = [each for each in makers if each.result is made] or makers
    # A factory's call is moved, rather than the constructor inside it.
    maker = next((each for each in reversed(makers) if each.start <= makers[0].time), None)
    if maker is None or (not made.must_be(Kind.OPTIMIZER) and _is_made_repeatedly(maker, facts)):
        return []  # Each use has its own weights, which one object would share.
    strategy = next(
        (
            each.receiver_site
            for each in facts.of(Call, "tf.distribute.Strategy.run", ".run")
            if each.start <= maker.time <= each.time
        ),
        None,
    )
    is_optimizer = made.must_be(Kind.OPTIMIZER)
    name = "optimizer" if is_optimizer else name_for_class(getattr(made, "class_name", "variable"))
    in_method = class_of(maker.site.enclosing(cst.FunctionDef)) is not None
    title = "Create it in `__init__`" if in_method else "Create it outside the function"
    fixes = [Fix.unsafe(title, hoist, maker.site, name, strategy)]
    if may_guard:
        fixes.append(Fix.unsafe("Create it once, behind `is None`", guard, maker.site, name))
    return fixes


def _is_made_repeatedly(maker: Call, facts: Facts) -> bool:
    trace = maker.context.enclosing_trace
    twins = (each for each in facts.of(Call, maker.name or "") if each.site == maker.site)
    is_in_loop = any(loop.frame is maker.context.frame for loop in maker.context.loops)
    return is_in_loop or bool(
        trace and sum(each.context.enclosing_trace is trace for each in twins) > 1
    )
