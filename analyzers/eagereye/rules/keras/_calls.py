"""What the Keras rules ask of calls, and the edits that they share."""

import re

import libcst as cst

from eagereye.rule import Call, Container, Editor, Facts, Object, Operand, Site, Value

_TRUTH_WORDS = frozenset({"true", "truth", "label", "labels", "target", "targets", "gt"})
_PREDICTION_WORDS = frozenset(
    {"pred", "preds", "prediction", "predictions", "predicted", "logit", "logits", "hat", "yhat"}
)


def role_in_name(name: str) -> str | None:
    """`truth` or `prediction`, if a name such as `y_true` or `trainLogits` says which it holds."""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}
    is_truth, is_prediction = bool(words & _TRUTH_WORDS), bool(words & _PREDICTION_WORDS)
    if is_truth == is_prediction:
        return "truth" if words == {"y"} else None
    return "truth" if is_truth else "prediction"


def role_of(operand: Operand) -> str | None:
    node = operand.site.node
    name = node.attr if isinstance(node, cst.Attribute) else node
    return role_in_name(name.value) if isinstance(name, cst.Name) else None


def elements(operand: Operand) -> list[Operand]:
    """The operand, or the items of its list or dictionary, each at its own place if it has one."""
    holder = operand.value
    if not isinstance(holder, Container):
        return [operand]
    items, literal = holder.contents.items, holder.origin
    if literal and isinstance(literal.node, cst.List | cst.Tuple | cst.Dict):
        written = literal.node.elements
        is_plain = all(isinstance(each, cst.Element | cst.DictElement) for each in written)
        if is_plain and len(written) == len(items):
            pairs = zip(items, written, strict=True)
            return [Operand(item, literal.at(each.value)) for item, each in pairs]
    return [Operand(item, item.origin or operand.site) for item in items]


def last_compile(model: Value, use: Call, facts: Facts) -> Call | None:
    """The `compile` that is certainly in force at `use`."""
    earlier = [
        call
        for call in facts.calls_on(model, "compile")
        if call.time < use.time and not call.context.excludes(use.context)
    ]
    if not earlier:
        return None
    is_certain = all(arm.is_certain or arm in use.context.arms for arm in earlier[-1].context.arms)
    return earlier[-1] if is_certain else None


def name_of(model: Object, call: Call) -> str:
    """The user's name for the receiver of `call`, in backticks."""
    site = call.receiver_site
    is_named = site is not None and isinstance(site.node, cst.Name | cst.Attribute)
    return f"`{site.text if site and is_named else model.class_name}`"


def set_parameter(editor: Editor, made: Object, parameter: str, code: str) -> None:
    """Give a parameter of the constructor call that made an object a new value."""
    given = made.arguments.get(parameter)
    if made.origin is None or made.arguments.is_open:
        raise editor.decline()
    if given is None:
        editor.add_argument(made.origin, f"{parameter}={code}")
    elif (argument := given.site.parent) and not getattr(argument.node, "star", ""):
        editor.replace(given.site, code)
    else:
        raise editor.decline()


def string_like(site: Site | None, text: str) -> str:
    """A string literal in the quotes that the one at `site` has."""
    is_single = site is not None and getattr(site.node, "quote", None) == "'"
    return f"'{text}'" if is_single else f'"{text}"'


def construct_then_call(editor: Editor, call: Site, keywords: tuple[str, ...] = ()) -> None:
    """`Class(x, option=1)` becomes `Class(option=1)(x)`. `keywords` go along with `x`."""
    node = cst.ensure_type(call.node, cst.Call)
    if any(each.star for each in node.args):
        raise editor.decline()
    options = [each for each in node.args if each.keyword and each.keyword.value not in keywords]
    if not options:
        editor.replace(call.at(node.func), "{cls}()", cls=call.at(node.func))
        return
    editor.replace(
        call,
        "{cls}({options})({inputs})",
        cls=call.at(node.func),
        options=[call.at(each) for each in options],
        inputs=[call.at(each) for each in node.args if each not in options],
    )
