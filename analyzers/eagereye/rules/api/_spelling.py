"""Dotted names as the program spells them, and fixes that spell them anew."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import libcst as cst

from eagereye.rule import (
    Editor,
    Facts,
    Fix,
    Import,
    Site,
    SymbolUse,
    Target,
    dotted_name,
    names,
    paths,
    replacements,
    symbols,
    walk,
)

Lookup = Callable[[str], replacements.Replacement | None]


class Chain(NamedTuple):
    """`K.mean`: the expression `K`, and the path that it stands for."""

    base: Site
    base_path: str


def chain_of(site: Site, path: str) -> Chain:
    node = site.node
    while isinstance(node, cst.Attribute) and path.endswith(f".{node.attr.value}"):
        node, path = node.value, path.rpartition(".")[0]
    return Chain(site.at(node), path)


def names_an_object(use: SymbolUse) -> bool:
    """Whether this link of a chain is the one to judge: `tf.a.B` in `tf.a.B.member`."""
    owner = use.symbol.path.rpartition(".")[0]
    if use.is_assigned or any(map(_has_members, paths.prefixes(owner))):
        return False
    parent = use.site.parent
    goes_on = parent is not None and isinstance(parent.node, cst.Attribute)
    return not goes_on or _has_members(use.symbol.path)


def _has_members(path: str) -> bool:
    kind = symbols.kind_of(symbols.canonical(path))
    return kind is not symbols.SymbolKind.MODULE if kind else paths.last_name(path)[0].isupper()


def shown(path: str) -> str:
    """A path as people write it, in backticks."""
    return f"`{path.replace('tensorflow.', 'tf.', 1) if path.startswith('tensorflow.') else path}`"


def import_of(chain: Chain, facts: Facts) -> Import | None:
    """The import in this file that binds the start of a chain."""
    found = (
        each
        for each in facts.everywhere(Import, symbols.canonical(chain.base_path))
        if each.local_name == dotted_name(chain.base.node)
        and each.symbol.path == chain.base_path
        and each.site.path == chain.base.path
    )
    return next(found, None)


def uses_under(path: str, facts: Facts) -> list[SymbolUse]:
    """This file's uses of what is in a module."""
    found = {
        use.site: use
        for use in facts.everywhere(SymbolUse)
        if use.symbol.path.startswith(path + ".") and use.site.path == facts.path
    }
    return [use for use in found.values() if names_an_object(use)]


def mentions(site: Site, name: str) -> Iterator[Site]:
    """Every mention of a name in the file outside imports, in code that never runs too."""
    for top in site.chunk.owner.chunks:
        for chunk in (each for each in (top, *top.members) if name in each.text):
            for node in (node for statement in chunk.statements for node in walk(statement)):
                if isinstance(node, cst.Name) and node.value == name:
                    found = Site(chunk, node)
                    parent = found.parent.node if found.parent else None
                    is_label = node in (getattr(parent, "attr", 0), getattr(parent, "keyword", 0))
                    if not is_label and not found.enclosing(cst.Import, cst.ImportFrom):
                        yield found


def respelling(site: Site, old: str, new: replacements.Replacement, facts: Facts) -> Fix:
    """The fix that makes the expression at `site`, which is the path `old`, into `new`."""
    chain, title = chain_of(site, old), f"Use {shown(new.path)}"
    if new.path.startswith(chain.base_path + "."):
        rest = new.path.removeprefix(chain.base_path)
        return Fix(title, new.is_same, _after_base, (site, chain.base, rest))
    if chain.base == site and (imported := import_of(chain, facts)):
        return Fix(title, new.is_same, Editor.rewrite_import, (imported.site, new.path))
    return Fix(title, new.is_same, spell, (site, old, new.path, facts.target))


def _after_base(editor: Editor, site: Site, base: Site, rest: str) -> None:
    editor.replace(site, "{base}" + rest, base=base)


def spell(editor: Editor, site: Site, old: str, new: str, target: Target) -> None:
    # The editor takes `tf.keras` for `keras` where only TensorFlow is imported.
    crosses_over = paths.is_under(new, "keras") and paths.is_under(old, "tensorflow")
    if crosses_over and not names.exists(f"tensorflow.{new}", target):
        raise editor.decline()
    editor.replace(site, editor.name_for(site, new))


def remove_import(editor: Editor, alias: Site) -> None:
    statement = alias.statement
    node = statement.node
    if not isinstance(node, cst.Import | cst.ImportFrom) or isinstance(node.names, cst.ImportStar):
        raise editor.decline()
    others = [alias.at(each) for each in node.names if each is not alias.node]
    if not others:
        editor.delete(statement)
    elif isinstance(node, cst.ImportFrom):
        editor.replace(statement, f"from {dotted_name(node.module)} import {{all}}", all=others)
    else:
        editor.replace(statement, "import {all}", all=others)
