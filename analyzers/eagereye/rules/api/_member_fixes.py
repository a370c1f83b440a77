"""Rewriting calls of methods that are gone."""

from collections.abc import Iterator

import libcst as cst

from eagereye.rule import (
    LAYERS,
    Call,
    Contents,
    Editor,
    Facts,
    Fix,
    Kind,
    Load,
    Object,
    Site,
    Value,
    symbols,
)
from eagereye.rules.api._arguments import name_positional

_LAST_LAYERS = ("Dense", "Activation", "Softmax")


def receiver_of(site: Site) -> Site:
    """The `a` of `a.b` or of `a.b()`."""
    node = site.node.func if isinstance(site.node, cst.Call) else site.node
    return site.at(cst.ensure_type(node, cst.Attribute).value)


def rename(editor: Editor, attribute: Site, name: str) -> None:
    editor.replace(attribute.at(cst.ensure_type(attribute.node, cst.Attribute).attr), name)


def replace_call(editor: Editor, call: Site, template: str) -> None:
    if not isinstance(call.node, cst.Call):
        raise editor.decline()
    editor.replace(call, template, receiver=receiver_of(call))


def generator_fix(call: Site, old: str, new: str, facts: Facts) -> Fix:
    arguments = cst.ensure_type(call.node, cst.Call).args
    accepted = symbols.parameters(f"keras.Model.{new}", facts.target) or ()
    is_safe = all(each.keyword and each.keyword.value in accepted for each in arguments[1:])
    former = symbols.signatures(f"keras.Model.{old}")
    return Fix(f"Use `{new}`", is_safe, _drop_suffix, (call, new, former[max(former)].positional))


def _drop_suffix(editor: Editor, call: Site, name: str, parameters: tuple[str, ...]) -> None:
    node = cst.ensure_type(call.node, cst.Call)
    rename(editor, call.at(node.func), name)
    name_positional(editor, call, parameters, 1)
    for argument in node.args:
        if argument.keyword and argument.keyword.value == "generator":
            editor.rename_argument(call.at(argument), "x")


def call_fixes(site: Site, load: Load, facts: Facts) -> Iterator[Fix]:
    call = next((each for each in facts.of(Call) if each.callee is load.value), None)
    match load.place.name:
        case "predict_classes" if template := _class_template(load.place.owner):
            yield Fix.unsafe("Take the classes from `predict`", _from_predict, site, template)
        case "minimize" if call:
            yield Fix.unsafe("Apply the gradients of a tape", _with_tape, call)
        case "reset_states":
            yield Fix.unsafe("Reset each stateful layer", _reset_layers, site)
        case "get_shape":
            yield Fix.safe("Read `shape`", replace_call, site, "{receiver}.shape")
        case "read_value":
            yield Fix.unsafe("Read `value`", replace_call, site, "{receiver}.value")


def _class_template(model: Value) -> str | None:
    """One unit gives a probability, and several give a score for each class."""
    layers = model.slots.get(LAYERS) if isinstance(model, Object) else None
    for layer in reversed(layers.items) if isinstance(layers, Contents) else ():
        if not (isinstance(layer, Object) and layer.class_name in _LAST_LAYERS):
            break
        units = layer.arguments.constant("units")
        if units == 1:
            return '({call} > 0.5).astype("int32")'
        if type(units) is int or layer.arguments.constant("activation") == "softmax":
            return "{call}.argmax(axis=-1)"
        if layer.class_name == "Dense":
            break
    return None


def _from_predict(editor: Editor, call: Site, template: str) -> None:
    rename(editor, call.at(cst.ensure_type(call.node, cst.Call).func), "predict")
    editor.replace(call, template, call=call)


def _with_tape(editor: Editor, call: Call) -> None:
    arguments, site = call.arguments, call.site
    loss, variables = arguments.get("loss"), arguments.get("var_list")
    if not (loss and variables) or variables.value.may_be(Kind.FUNCTION):
        raise editor.decline()
    if given := arguments.keywords.get("tape"):
        tape, target = given.site.text, loss.site.text
    elif loss.value.must_be(Kind.FUNCTION) and isinstance(site.statement.node, cst.Expr):
        tape, target = editor.fresh_name(site, "tape"), editor.fresh_name(site, "loss")
        node = loss.site.node
        value = loss.site.at(node.body) if isinstance(node, cst.Lambda) else f"{loss.site.text}()"
        block = f"with {{tensorflow.GradientTape}}() as {tape}:\n    {target} = {{value}}"
        editor.insert_before(site, block, value=value)
    else:
        raise editor.decline()
    editor.replace(
        site,
        "{optimizer}.apply_gradients(zip({tape}.gradient({loss}, {variables}), {variables}))",
        optimizer=receiver_of(site),
        tape=tape,
        loss=target,
        variables=variables.site.text,
    )


def _reset_layers(editor: Editor, call: Site) -> None:
    if not (call.parent and isinstance(call.parent.node, cst.Expr)):
        raise editor.decline()
    template = """
        for {layer} in {model}.layers:
            if getattr({layer}, "stateful", False):
                {layer}.reset_states()
    """
    layer = editor.fresh_name(call, "layer")
    editor.replace(call.statement, template, layer=layer, model=receiver_of(call))
