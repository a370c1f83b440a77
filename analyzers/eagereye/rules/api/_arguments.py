"""Arguments as they are written in a call."""

import libcst as cst

from eagereye.rule import Editor, Operand, Site


def keyword_site(operand: Operand, keyword: str) -> Site | None:
    """The `name` of `name=value`. An argument that comes through `**` has none."""
    argument = operand.site.parent
    node = argument.node if argument else None
    if isinstance(node, cst.Arg) and node.keyword and node.keyword.value == keyword:
        return operand.site.at(node.keyword)
    return None


def item_sites(operand: Operand, count: int) -> list[Site] | None:
    """The expressions in a list or tuple that is written out in place."""
    node = operand.site.node
    if not isinstance(node, cst.List | cst.Tuple) or len(node.elements) != count:
        return None
    is_plain = all(isinstance(each, cst.Element) for each in node.elements)
    return [operand.site.at(each.value) for each in node.elements] if is_plain else None


def name_positional(editor: Editor, call: Site, parameters: tuple[str, ...], first: int) -> None:
    """Give a keyword to each positional argument from the index `first` on."""
    arguments = cst.ensure_type(call.node, cst.Call).args
    positional = [each for each in arguments if not each.keyword and each.star != "**"]
    if len(positional) > len(parameters) or any(each.star for each in positional):
        raise editor.decline()
    for argument, name in list(zip(positional, parameters, strict=False))[first:]:
        editor.rename_argument(call.at(argument), name)


def replace(editor: Editor, site: Site, template: str) -> None:
    editor.replace(site, template, old=site)
