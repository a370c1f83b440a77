"""Whether a name that loses its variable was meant to keep it."""

import libcst as cst

from eagereye.rule import (
    DIFFERENTIATIONS,
    Call,
    Facts,
    ItemStore,
    Kind,
    Link,
    Load,
    Scope,
    Store,
    Switch,
    Value,
    Variable,
    leaves,
    walk,
)

_READ_OUTS = ("builtins.float", "builtins.int", "tf.convert_to_tensor", "tf.constant")
_COMPUTED = (Link.OPERATION, Link.CUT)


def lost_variable(store: Store | ItemStore, facts: Facts) -> Variable | None:
    """The variable that the place held. In a version 1 graph, rebinding is how ops are chained."""
    if store.previous is None or not store.previous.is_none_or(Kind.VARIABLE):
        return None
    if facts.target.is_1x or Switch.GRAPH_MODE in facts.switches or store.context.in_graph_block:
        return None
    return next((each for each in store.previous.options if isinstance(each, Variable)), None)


def is_plain_value(store: Store) -> bool:
    """Whether what is stored is certainly no variable, nor a value read out for good."""
    value, step = store.value, store.value.step
    if value.must_be(Kind.TENSORS | Kind.NUMBER | Kind.BOOL):
        return not (step and step.name in _READ_OUTS and store.previous in step.inputs)
    if value.kinds & ~Kind.INHERITED or len(value.options) > 1 or step is None:
        return False
    if (step.name or "").endswith(("numpy", "assign", "assign_add", "assign_sub")):
        return False
    return step.link in _COMPUTED or (value.must_be(Kind.FROM_TRACE) and step.name != "attribute")


def is_still_meant_as_variable(store: Store, variable: Variable, facts: Facts) -> bool:
    if store.place.is_attribute or store.is_declared:
        return True
    return _is_used_as_variable(store, variable, facts) or _is_never_read(store)


def _sources(call: Call) -> list[Value]:
    given = call.arguments.value(1)
    return list(leaves(given)) if given else []


def _is_used_as_variable(store: Store, variable: Variable, facts: Facts) -> bool:
    watched = [
        each
        for call in facts.of(Call, "tf.GradientTape.watch")
        for given in call.inputs
        for each in leaves(given)
    ]
    if store.value in watched or variable in watched:
        return False
    updates = facts.of(Load, "assign", "assign_add", "assign_sub")
    if any(load.place.owner is store.value for load in updates):
        return True
    gradients = facts.of(Call, *DIFFERENTIATIONS)
    if not store.context.tapes and any(store.value in _sources(call) for call in gradients):
        return True
    # The next round uses the name again, unless the loop gives it a variable anew.
    for loop in store.context.loops:
        is_renewed = any(loop.time <= each.time < store.time for each in facts.writes(store.place))
        if is_renewed or loop.frame is not store.context.frame:
            continue
        in_loop = [call for call in gradients if loop in call.context.loops]
        if any(variable in _sources(call) for call in in_loop):
            return True
    return False


def _is_never_read(store: Store) -> bool:
    """As in `for weight in weights: weight = weight - step`, which updates nothing."""
    scope, loops = store.place.owner, store.context.loops
    own_loops = [loop for loop in loops if loop.frame is store.context.frame]
    region = (
        own_loops[0].site
        if own_loops and isinstance(scope, Scope) and scope.is_module
        else scope.origin
    )
    if region is None or not store.source:
        return False
    for loop in own_loops:
        target = getattr(loop.site.node, "target", None)
        if (
            not (target and any(_is_name(node, store) for node in walk(target)))
            and loop is own_loops[-1]
        ):
            return False
    end = store.site.statement.location.span[2:]
    mentions = (region.at(node) for node in walk(region.node) if _is_name(node, store))
    return not any(mention.location.span[:2] >= end for mention in mentions)


def _is_name(node: cst.CSTNode, store: Store) -> bool:
    return isinstance(node, cst.Name) and node.value == store.place.name


def may_be_keras_3(variable: Variable) -> bool:
    holder = variable.holder
    is_of_either_keras = (
        holder is not None and holder.keras is None and holder.must_be(Kind.LAYER | Kind.METRIC)
    )
    return variable.is_keras_3 or is_of_either_keras
