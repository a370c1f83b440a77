"""Findings for module attributes and imports that the release lacks."""

from collections.abc import Iterator
from functools import partial

import libcst as cst

from eagereye.rule import (
    Editor,
    Facts,
    Finding,
    Fix,
    Import,
    Note,
    Site,
    Symbol,
    SymbolUse,
    names,
    paths,
    replacements,
    symbols,
)
from eagereye.rules.api import _version_1
from eagereye.rules.api._guards import release_label
from eagereye.rules.api._imports import import_fixes, new_home, remove_if_unused, rewrite_imports
from eagereye.rules.api._spelling import chain_of, import_of, respelling, shown

_LAYER_FUNCTIONS = {
    "dense": "Dense",
    "flatten": "Flatten",
    **{f"conv{rank}d": f"Conv{rank}D" for rank in "123"},
    **{f"max_pooling{rank}d": f"MaxPooling{rank}D" for rank in "123"},
    **{f"average_pooling{rank}d": f"AveragePooling{rank}D" for rank in "123"},
}


def message(symbol: Symbol, facts: Facts, verb: str = "does not exist") -> str:
    new = replacements.replacement(symbol.path, facts.target)
    advice = f"use {shown(new.path)}" if new else replacements.advice(symbol.path)
    label = release_label(symbol.keras, symbol.path, facts)
    return f"{shown(symbol.path)} {verb} in {label}" + (f"; {advice}" if advice else "")


def import_finding(imported: Import, facts: Facts) -> Finding:
    companions = [
        other
        for other in facts.of(Import)
        if other.site.chunk is imported.site.chunk
        and other.site.statement == imported.site.statement
        and names.is_removed(other.symbol.path, facts.target)
    ]
    lookup = partial(replacements.replacement, target=facts.target)
    fixes = [
        *import_fixes(imported, companions, lookup, facts),
        Fix.unsafe("Remove the unused import", remove_if_unused, imported),
    ]
    return Finding(imported.site, message(imported.symbol, facts), fixes=fixes)


def use_finding(use: SymbolUse, facts: Facts) -> Finding | None:
    text, fixes = message(use.symbol, facts), [*name_fixes(use.site, use.symbol, facts)]
    if not _version_1.is_unported_script(facts):
        return Finding(use.site, text, fixes=[*_layer_fixes(use, facts), *fixes])
    fixes = [*_version_1.move_file(use.symbol.path, facts), *fixes]
    first, *others = _version_1.repeats(use, facts)
    if len(others) < _version_1.MOST_REPEATS:
        return Finding(use.site, text, fixes=fixes)
    if use.site != first:
        return None
    text = message(use.symbol, facts, f"is used {len(others) + 1} times, and does not exist")
    return Finding(first, text, [Note(others[-1], "the last use is here")], fixes)


def name_fixes(site: Site, symbol: Symbol, facts: Facts) -> Iterator[Fix]:
    new = replacements.replacement(symbol.path, facts.target)
    if new is None:
        return
    chain = chain_of(site, symbol.path)
    is_module = chain.base != site and "." in chain.base_path
    if is_module and not new.path.startswith(chain.base_path + "."):
        # `K.mean`: the import of `K` is the smaller thing to change, if every use survives it.
        imported = import_of(chain, facts)
        home = imported and new_home(imported, partial(_kept_or_replaced, facts), facts)
        if imported and home:
            title = f"Import {shown(home.path)} instead"
            yield Fix(title, home.is_same, rewrite_imports, ({imported.site: home.path},))
    yield respelling(site, symbol.path, new, facts)


def _kept_or_replaced(facts: Facts, path: str) -> replacements.Replacement | None:
    if names.exists(path, facts.target):
        return replacements.Replacement(path, True)
    return replacements.replacement(path, facts.target)


def _layer_fixes(use: SymbolUse, facts: Facts) -> Iterator[Fix]:
    """`tf.layers.dense(x, 2)` makes a new layer and applies it."""
    layer = _LAYER_FUNCTIONS.get(use.symbol.name.removeprefix("tf.compat.v1.layers."))
    if layer and (call := use.site.parent):
        accepted = (*(symbols.parameters(f"keras.layers.{layer}", facts.target) or ()), "name")
        path = f"tensorflow.keras.layers.{layer}"
        yield Fix.unsafe(f"Use {shown(path)}", _apply_layer, call, path, accepted)


def _apply_layer(editor: Editor, call: Site, path: str, accepted: tuple[str, ...]) -> None:
    arguments = call.node.args if isinstance(call.node, cst.Call) else ()
    if not arguments or any(each.star for each in arguments):
        raise editor.decline()
    inputs, *settings = arguments
    keywords = {each.keyword.value for each in settings if each.keyword}
    if (inputs.keyword and inputs.keyword.value != "inputs") or not keywords <= set(accepted):
        raise editor.decline()
    editor.replace(
        call,
        editor.name_for(call, path) + "({settings})({inputs})",
        settings=[call.at(each) for each in settings],
        inputs=call.at(inputs.value),
    )


def is_missing_attribute(use: SymbolUse, facts: Facts) -> bool:
    """Whether the chain fails at one of its own links, rather than at what it starts from."""
    path, target = use.symbol.path, facts.target
    base = chain_of(use.site, path).base_path
    if names.presence(base, target) is names.Presence.ABSENT:
        return False
    links = [each for each in paths.prefixes(path) if len(each) > len(base)]
    assignments = facts.everywhere(SymbolUse, *map(symbols.canonical, links))
    if any(each.is_assigned and each.symbol.path in links for each in assignments):
        return False
    imports = facts.everywhere(Import)
    if any(names.is_borrowed(e.module) and paths.is_under(path, e.module) for e in imports):
        return False
    imported = [each.symbol.path for each in imports]
    return names.is_removed(path, target) or any(
        names.needs_import(link, target) and not any(paths.is_under(p, link) for p in imported)
        for link in links
    )
