"""Which names a function binds, and which the module around it has by then."""

import libcst as cst

from eagereye.rule import Site, blocks, bound_names


def local_names(function: Site) -> set[str]:
    assert isinstance(function.node, cst.FunctionDef | cst.Lambda)
    body = [function.node.body] if isinstance(function.node, cst.FunctionDef) else []
    return set(bound_names(body, walrus=True)) | _parameters(function)


def _parameters(function: Site) -> set[str]:
    assert isinstance(function.node, cst.FunctionDef | cst.Lambda)
    params = function.node.params
    named = (*params.posonly_params, *params.params, *params.kwonly_params)
    every = (*named, params.star_arg, params.star_kwarg)
    return {each.name.value for each in every if isinstance(each, cst.Param)}


def globals_before(function: Site) -> set[str]:
    chunks = function.chunk.owner.chunks
    position = chunks.index(function.chunk.parent or function.chunk)
    return {name for chunk in chunks[:position] for name in chunk.bound_names}


def globals_after(function: Site) -> set[str]:
    every = {name for chunk in function.chunk.owner.chunks for name in chunk.bound_names}
    return every - globals_before(function)


def is_free_to_move(target: Site, function: Site) -> bool:
    """Whether a local name, bound just once, can become a name of the scope around."""
    if not (isinstance(target.node, cst.Name) and isinstance(function.node, cst.FunctionDef)):
        return False
    outer = function.enclosing(cst.FunctionDef)
    taken = local_names(outer) if outer else globals_before(function) | globals_after(function)
    others = [each.node for each in blocks.body_of(function) if each != target.statement]
    return target.text not in taken | _parameters(function) | bound_names(others, walrus=True)
