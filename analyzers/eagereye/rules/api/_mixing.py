"""Telling the implementations of Keras apart."""

from collections.abc import Iterator

from eagereye.rule import (
    Call,
    Event,
    Facts,
    Finding,
    Fix,
    Keras,
    Note,
    Operand,
    Severity,
    Symbol,
    Value,
    leaves,
    quoted,
    replacements,
    symbols,
)
from eagereye.rules.api._arguments import item_sites
from eagereye.rules.api._spelling import respelling

_GENERATIONS = {Keras.STALE_COPY: 0, Keras.KERAS_2: 1, Keras.TF_KERAS: 1, Keras.KERAS_3: 2}
_TITLES = {Keras.STALE_COPY: "`tensorflow.python.keras`", Keras.TF_KERAS: "`tf_keras`"}


def keras_of(value: Value | None) -> Keras | None:
    return getattr(value, "keras", None)


def is_newer(first: Keras | None, second: Keras | None) -> bool:
    return bool(first and second and _GENERATIONS[first] > _GENERATIONS[second])


def foreign(given: Operand | None, own: Keras | None, kinds: int) -> list[Operand]:
    """The objects of some kinds in an argument that belong to another generation of Keras."""
    if given is None or len(given.value.options) > 1:
        return []
    items = [*leaves(given.value)]
    found = [
        index
        for index, item in enumerate(items)
        if item.kinds & kinds and (is_newer(keras_of(item), own) or is_newer(own, keras_of(item)))
    ]
    sites = item_sites(given, len(items)) if found else None
    return [Operand(items[index], sites[index] if sites else given.site) for index in found]


def mixed(
    event: Event,
    stranger: Operand,
    own: Keras | None,
    effect: str,
    facts: Facts,
    severity: Severity | None = None,
) -> Iterator[Finding]:
    value, other = stranger.value, keras_of(stranger.value)
    making = next((each for each in facts.of(Call) if each.result is value), None)
    contexts = [event.context, *([making.context] if making else [])]
    if not (own and other) or any(each.depends_on_release for each in contexts):
        return
    if isinstance(event, Call) and event.name == "keras.Model":
        fixes = [
            *_fixes(event, other, facts)
        ]  # The whole graph is foreign: the model is the odd one.
    else:
        fixes = [*_fixes(making, own, facts)] if making else []
    is_elsewhere = value.origin and not stranger.site.contains(value.origin)
    yield Finding(
        stranger.site,
        f"{quoted(stranger.site)} is from {_TITLES.get(other, other.value)} and the model from "
        f"{_TITLES.get(own, own.value)}, so {effect}",
        [Note(value.origin, "it is made here")] if is_elsewhere else [],
        fixes,
        severity,
    )


def _fixes(making: Call, own: Keras, facts: Facts) -> Iterator[Fix]:
    callee, site = making.callee, making.callee_site
    if not (isinstance(callee, Symbol) and site):
        return
    roots = ["keras", "tensorflow.keras", "tf_keras"]
    if callee.path.startswith("tensorflow"):
        roots.insert(0, "tensorflow.keras")
    root = next((each for each in roots if symbols.keras_of(each, facts.target) is own), None)
    if root and (new := replacements.spell(callee.name, root, facts.target)):
        yield respelling(site, callee.path, replacements.Replacement(new, False), facts)
