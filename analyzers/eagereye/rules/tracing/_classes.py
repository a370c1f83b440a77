"""Finding the function and class around a site, and adding to the class's `__init__`."""

import re

import libcst as cst

from eagereye.rule import Editor, Site, blocks, walk


def name_for_class(class_name: str) -> str:
    """What people call an instance: `random_flip` for a `RandomFlip`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "_", class_name).lower()


def names_in(site: Site) -> set[str]:
    """The variables that an expression or statement mentions."""
    nodes = list(walk(site.node))
    labels = {id(node.attr) for node in nodes if isinstance(node, cst.Attribute)}
    labels |= {id(node.keyword) for node in nodes if isinstance(node, cst.Arg)}
    return {node.value for node in nodes if isinstance(node, cst.Name) and id(node) not in labels}


def class_of(function: Site | None) -> Site | None:
    """The class of which `function` is an ordinary method."""
    owner = function and function.enclosing(cst.ClassDef, cst.FunctionDef)
    if not (function and owner and isinstance(owner.node, cst.ClassDef)):
        return None
    params = function.node.params.params if isinstance(function.node, cst.FunctionDef) else ()
    return owner if params and params[0].name.value == "self" else None


def method_of(cls: Site, name: str) -> Site | None:
    members = blocks.body_of(cls)
    return next(
        (
            each
            for each in members
            if isinstance(each.node, cst.FunctionDef) and each.node.name.value == name
        ),
        None,
    )


def add_to_constructor(editor: Editor, cls: Site, template: str, **values: Site | str) -> None:
    """Add a statement at the end of `__init__`, writing one if the class has none."""
    if constructor := method_of(cls, "__init__"):
        if isinstance(blocks.body_of(constructor)[-1].node, cst.Return):
            raise editor.decline("the constructor ends in a return")
        editor.insert_last(constructor, template, **values)
        return
    assert isinstance(cls.node, cst.ClassDef)
    header = "def __init__(self):\n"
    if cls.node.bases:
        header = "def __init__(self, *args, **kwargs):\n    super().__init__(*args, **kwargs)\n"
    body = "".join(f"    {line}\n" for line in template.splitlines())
    first = next(each for each in blocks.body_of(cls) if isinstance(each.node, cst.FunctionDef))
    editor.insert_before(first, f"{header}{body}\n", **values)
