"""What a tape watches."""

import libcst as cst

from eagereye.rule import (
    Call,
    Container,
    Kind,
    Link,
    Operand,
    Site,
    Source,
    Tape,
    Tensor,
    Value,
    Variable,
    aliases_of,
    leaves,
)


def is_watched_by_itself(value: Value, tape: Tape) -> bool:
    """Whether it may be watched with no `watch` of its own."""
    if tape.watches_nothing:
        return False
    if isinstance(value, Variable):
        return value.is_trainable is not False and tape.watches_variables is not False
    if not isinstance(value, Tensor) or value.must_be(Kind.KERAS_TENSOR):
        return True
    watched = {
        leaf for call in tape.calls("watch") for each in call.inputs for leaf in leaves(each)
    }
    seen: set[Value] = {value}
    waiting: list[Value] = [value]
    while waiting:
        current = waiting.pop()
        step = current.step
        if current is not value and current in watched:
            return True
        if not current.must_be(
            Kind.TENSORS | Kind.ARRAY | Kind.PYTHON_SCALAR | Kind.SHAPE | Kind.SYMBOL
        ):
            return True  # A variable, a layer, or something that may be either.
        if step is None:
            continue
        if step.link is Link.OPAQUE and not tape.is_before(step):
            return True
        is_read = step.name == "tf.convert_to_tensor" and not tape.records(step)
        if (
            (step.link is Link.ALIAS and not is_read)
            or tape.records(step)
            or _may_be_variable(current)
        ):
            waiting += (each for each in step.inputs if each not in seen)
            seen.update(step.inputs)
    return False


def _may_be_variable(value: Value) -> bool:
    """A cast to a variable's own dtype returns that variable."""
    step = value.step
    return bool(
        step and (step.name or "").endswith(".cast") and step.inputs[0].may_be(Kind.VARIABLE)
    )


def watches_of(source: Source, tape: Tape) -> list[Call]:
    """The calls of `watch` that may be given the source."""
    return [
        call
        for call in tape.calls("watch")
        if any(
            source.may_be_in(alias) or _is_anything(alias, source)
            for operand in call.arguments
            for leaf in leaves(operand.value)
            for alias in aliases_of(leaf)
        )
    ]


def _is_anything(value: Value, source: Source) -> bool:
    if value.kinds & ~Kind.INHERITED or len(value.options) > 1:
        return False
    return isinstance(source.value, Variable) or not value.step or value.step.link is not Link.ALIAS


def part_for(value: Value, given: Operand) -> Site:
    """The element of a written-out list that is `value`, or else the whole argument."""
    node, holder = given.site.node, given.value
    if isinstance(node, cst.List | cst.Tuple) and isinstance(holder, Container):
        items = holder.contents.items
        if holder.contents.is_exact and len(items) == len(node.elements) and value in items:
            element = node.elements[items.index(value)]
            if isinstance(element, cst.Element):
                return given.site.at(element.value)
    return given.site
