"""Binding a call's arguments to a function's parameters."""

from typing import TYPE_CHECKING

import libcst as cst

from eagereye.frameworks.models import entries, making
from eagereye.semantics.arguments import Arguments
from eagereye.semantics.callables import Function
from eagereye.semantics.kinds import Kind
from eagereye.semantics.objects import Container, Contents
from eagereye.semantics.tensors import Tensor
from eagereye.semantics.values import Constant, Link, Symbol, Unknown, Value, inherited_kinds
from eagereye.syntax.sites import Site

if TYPE_CHECKING:
    from eagereye.flow.run import Run


def bind(run: "Run", function: Function, arguments: Arguments, site: Site) -> None:
    """Fill the new scope. Missing and surplus arguments are other tools' business."""
    params, slots = function.node.params, run.scope.slots
    positional = (*params.posonly_params, *params.params)
    keywords = dict(arguments.keywords)
    for index, param in enumerate((*positional, *params.kwonly_params)):
        name = param.name.value
        if index < len(positional) and index < len(arguments.positional):
            slots[name] = arguments.positional[index].value
        elif name in keywords:
            slots[name] = keywords.pop(name).value
        elif name in function.defaults and not arguments.is_open:
            slots[name] = function.defaults[name]
        else:
            slots[name] = _unseen(run, param, arguments)
    unplaced = tuple(operand.value for operand in arguments.unplaced)
    if isinstance(params.star_arg, cst.Param):
        rest = tuple(operand.value for operand in arguments.positional[len(positional) :])
        contents = Contents(rest + unplaced, not arguments.is_open)
        slots[params.star_arg.name.value] = Container(Kind.TUPLE, site, run.birth(), contents)
    if params.star_kwarg is not None:
        values = tuple(operand.value for operand in keywords.values())
        contents = Contents(values, not arguments.is_open, tuple(map(Constant, keywords)))
        slots[params.star_kwarg.name.value] = Container(Kind.DICT, site, run.birth(), contents)


def _unseen(run: "Run", param: cst.Param, arguments: Arguments) -> Value:
    """The value of a parameter whose argument is out of sight."""
    site = run.site(param.name)
    sources = [operand.value for operand in arguments.unplaced]
    if sources and all(type(each) is Tensor for each in sources) and param.default is None:
        step = run.step(Link.ALIAS, "parameter", sources, site)
        return making.tensor(
            run, step, is_single=all(each.must_be(Kind.TENSOR) for each in sources)
        )
    stepped = [each for each in sources if each.step or each.kinds & ~Kind.INHERITED]
    value = Unknown(
        inherited_kinds(sources), site, run.step(Link.ALIAS, "parameter", stepped, site)
    )
    annotation = param.annotation.annotation if param.annotation else None
    if isinstance(annotation, cst.Name | cst.Attribute) and param.default is None:
        with run.muted():
            declared = run.evaluate(annotation)
        if isinstance(declared, Symbol):
            return entries.annotated(run, declared, site, value) or value
    return value
