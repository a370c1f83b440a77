"""Edits that make state once: outside the traced function, or behind `is None`."""

import re

import libcst as cst

from eagereye.rule import Editor, Site, blocks
from eagereye.rules.tracing._classes import (
    add_to_constructor,
    class_of,
    method_of,
    names_in,
)
from eagereye.rules.tracing._scopes import (
    globals_after,
    globals_before,
    is_free_to_move,
    local_names,
)


def _function_around(editor: Editor, site: Site) -> Site:
    function = site.enclosing(cst.FunctionDef, cst.Lambda)
    if function is None:
        raise editor.decline("it is not in a function")
    return function


def _assigned_to(site: Site) -> Site | None:
    """The target, if `site` is the whole right side of a plain assignment."""
    node = site.statement.node
    is_plain = isinstance(node, cst.Assign) and node.value is site.node and len(node.targets) == 1
    return site.at(node.targets[0].target) if is_plain and isinstance(node, cst.Assign) else None


def _is_own_attribute(target: Site | None) -> bool:
    return bool(
        target
        and isinstance(target.node, cst.Attribute)
        and re.fullmatch(r"self\.\w+", target.text)
    )


def hoist(editor: Editor, site: Site, name: str, strategy: Site | None) -> None:
    function, target = _function_around(editor, site), _assigned_to(site)
    cls, needed = class_of(function), names_in(site)
    if needed & (local_names(function) - ({"self"} if cls else set())):
        raise editor.decline("its arguments are local")
    if site.enclosing(cst.ListComp, cst.GeneratorExp, cst.DictComp, cst.SetComp):
        raise editor.decline("it is made several times")
    line = "{target} = {value}"
    if strategy and names_in(strategy) <= {"self"} | globals_before(function):
        line = f"with {strategy.text}.scope():\n    {line}"
    if cls:
        constructor = method_of(cls, "__init__")
        ready = constructor.text if constructor else ""
        if any(each not in ready for each in re.findall(r"self\.\w+(?![\w(])", site.text)):
            raise editor.decline("it needs an attribute that `__init__` does not set")
        attribute = (
            target.text
            if target and _is_own_attribute(target)
            else f"self.{editor.fresh_name(site, name)}"
        )
        add_to_constructor(editor, cls, line, target=attribute, value=site)
        _leave(editor, site, attribute, target)
        return
    if not function.enclosing(cst.FunctionDef) and needed & globals_after(function):
        raise editor.decline("it needs a name that is bound later")
    if target and is_free_to_move(target, function):
        name = target.text
    else:
        name = editor.fresh_name(site, name)
    is_top_level = function.parent is None and isinstance(function.node, cst.FunctionDef)
    editor.insert_before(
        function, line + ("\n\n\n" if is_top_level else ""), target=name, value=site
    )
    _leave(editor, site, name, target)


def _leave(editor: Editor, site: Site, name: str, target: Site | None) -> None:
    if target and target.text == name:
        owner = blocks.block_owner(site.statement)
        is_alone = owner and isinstance(owner.node, cst.With) and len(blocks.body_of(owner)) == 1
        editor.delete(owner if owner and is_alone else site.statement)
    else:
        editor.replace(site, name)


def guard(editor: Editor, site: Site, name: str) -> None:
    function, target = _function_around(editor, site), _assigned_to(site)
    cls = class_of(function)
    if not isinstance(function.node, cst.FunctionDef):
        raise editor.decline("a lambda has no statements")
    keeps_name = target and (
        _is_own_attribute(target) if cls else is_free_to_move(target, function)
    )
    name = (
        target.text
        if target and keeps_name
        else "self." * bool(cls) + editor.fresh_name(site, name)
    )
    if not cls:
        declaration = "nonlocal" if function.enclosing(cst.FunctionDef) else "global"
        editor.insert_before(function, f"{name} = None" + ("" if function.parent else "\n\n\n"))
        editor.insert_first(function, f"{declaration} {name}")
    elif not ((constructor := method_of(cls, "__init__")) and f"{name} = None" in constructor.text):
        add_to_constructor(editor, cls, f"{name} = None")
    if keeps_name:
        editor.wrap_in_block(site.statement, f"if {name} is None:")
    else:
        editor.insert_before(site, f"if {name} is None:\n    {name} = {{value}}", value=site)
        editor.replace(site, name)
