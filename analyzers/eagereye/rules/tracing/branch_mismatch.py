"""The two sides of an `if` on a tensor give different things.

AutoGraph turns an `if` on a tensor into `tf.cond`, which traces both sides and needs the same
results from each. It raises when only one side returns, when only one sets a name that is read
later, and when the two give different dtypes, or `None` and a tensor.

## Wrong

```python
@tf.function
def clip(x):
    norm = tf.norm(x)
    if norm > 1.0:
        clipped = x / norm
    return clipped
```

## Right

```python
@tf.function
def clip(x):
    norm = tf.norm(x)
    clipped = x
    if norm > 1.0:
        clipped = x / norm
    return clipped
```

## Fix

Gives the other side the unchanged value, inverts a bare early `return`, or writes `0.0` for `0`.
Not safe: only the author knows what the other side should give.
"""

from eagereye.rule import (
    INTEGER_DTYPES,
    BranchJoin,
    Facts,
    Finding,
    Kind,
    Note,
    Place,
    Raise,
    Return,
    Rule,
    Severity,
    Value,
    dtype_of,
    is_float,
)
from eagereye.rules.tracing._branch_fixes import default_fix, float_fix, return_fix

rule = Rule(
    "branch-mismatch",
    Severity.ERROR,
    errors=[
        "branch must also have a return statement",
        "A value must also be returned from the (else|main) branch",
        "must also be initialized in the (else|main) branch",
        "is None at the end of the (else|main) branch",
        "in the (main|TRUE) branch, but (dtype|has dtype)",
    ],
)


@rule.on(BranchJoin, traced=True)
def check(join: BranchJoin, facts: Facts) -> Finding | None:
    first, second = join.outcomes
    if not join.context.is_converted or first.raises or second.raises:
        return None
    if first.returns or second.returns:
        return check_returns(join, facts)
    for name, before in join.before.items():
        reads = [each for each in facts.reads(Place(join.scope, name)) if each.time > join.time]
        writes = [each for each in facts.writes(Place(join.scope, name)) if each.time > join.time]
        if not reads or (writes and writes[0].time < reads[0].time):
            continue
        one, other = first.bound.get(name, before), second.bound.get(name, before)
        notes = [Note(reads[0].site, f"`{name}` is read here")]
        if one is None or other is None:
            message = f"`{name}` is set on only one side of this test of a tensor, which raises"
            return Finding(join.site, message, notes, default_fix(join, name, facts))
        if clash := clash_between(one, other):
            message = f"`{name}` is {clash} of this test of a tensor, which raises"
            return Finding(join.site, message, notes, float_fix(one, other))
    return None


def check_returns(join: BranchJoin, facts: Facts) -> Finding | None:
    frame = join.context.frame
    if any(loop.frame is frame for loop in join.context.loops):
        return None
    own = [each for each in facts.of(Return) if each.context.frame is frame]
    inside = [
        each
        for each in own
        if each.time < join.time and any(arm.site == join.site for arm in each.context.arms)
    ]
    later = [
        each for each in own if each.time > join.time and not each.context.excludes(join.context)
    ]
    raises_later = any(
        each.context.frame is frame and each.time > join.time for each in facts.of(Raise)
    )
    if len(inside + later) == 2 and (
        clash := clash_between(*(each.value for each in inside + later))
    ):
        message = f"The result is {clash} of this test of a tensor, which raises"
        return Finding(
            join.site, message, fixes=float_fix(*(each.value for each in inside + later))
        )
    if len(inside) == 1 and not later and not raises_later:
        message = "Only one side of this test of a tensor returns, which raises"
        return Finding(
            join.site,
            message,
            [Note(inside[0].site, "it returns here")],
            return_fix(join, inside[0]),
        )
    return None


def clash_between(one: Value, other: Value) -> str | None:
    for first, second in ((one, other), (other, one)):
        if first.must_be(Kind.NONE) and second.must_be(Kind.TENSOR):
            return "`None` on one side and a tensor on the other side"
        is_integer = first.must_be(Kind.INTEGER) or dtype_of(first) in INTEGER_DTYPES
        if is_integer and (is_float(second) or second.must_be(Kind.FLOAT)):
            return "an integer on one side and a float on the other side"
    dtypes = dtype_of(one), dtype_of(other)
    if (
        all(dtypes)
        and dtypes[0] != dtypes[1]
        and one.must_be(Kind.TENSOR)
        and other.must_be(Kind.TENSOR)
    ):
        return f"{dtypes[0]} on one side and {dtypes[1]} on the other side"
    return None
