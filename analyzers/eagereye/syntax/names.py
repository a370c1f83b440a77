"""The names that statements bind in their own scope."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import libcst as cst

from eagereye.syntax.nodes import children, dotted_name, walk

_CONTAINERS = frozenset(
    {
        *(cst.SimpleStatementLine, cst.SimpleStatementSuite, cst.IndentedBlock),
        *(cst.If, cst.Else, cst.While, cst.For, cst.With, cst.WithItem, cst.Match, cst.MatchCase),
        *(cst.Try, cst.TryStar, cst.ExceptHandler, cst.ExceptStarHandler, cst.Finally),
    }
)


def bound_names(statements: Iterable[cst.CSTNode], walrus: bool = False) -> frozenset[str]:
    """Names bound or deleted, and `*` for a star import. Finding `:=` targets costs a full walk."""
    found: set[str] = set()
    pending = list(statements)
    if walrus:
        found.update(_walrus_targets(pending))
    while pending:
        node = pending.pop()
        kind = type(node)
        if binder := _BINDERS.get(kind):
            found.update(binder(node))
        if kind in _CONTAINERS:
            pending += children(node)
    return frozenset(found)


def target_names(target: cst.CSTNode) -> list[str]:
    """The names that assigning to `target` binds; none for an attribute or a subscript."""
    if type(target) is cst.Name:
        return [target.value]
    if type(target) is cst.Tuple or type(target) is cst.List:
        return [name for element in target.elements for name in target_names(element.value)]
    if type(target) is cst.StarredElement:
        return target_names(target.value)
    return []


def imported_name(alias: cst.ImportAlias) -> str:
    """The local name: `import a.b` binds `a`."""
    name = dotted_name(alias.asname.name if alias.asname else alias.name) or ""
    return name.partition(".")[0]


def _imported_names(statement: cst.Import | cst.ImportFrom) -> Iterable[str]:
    if isinstance(statement.names, cst.ImportStar):
        return ["*"]
    return map(imported_name, statement.names)


def _captured_names(case: cst.MatchCase) -> Iterator[str]:
    for node in walk(case.pattern):
        if isinstance(node, cst.MatchAs | cst.MatchStar) and node.name:
            yield node.name.value
        elif isinstance(node, cst.MatchMapping) and node.rest:
            yield node.rest.value


def _walrus_targets(statements: list[cst.CSTNode]) -> Iterator[str]:
    """Those in comprehensions too: they bind in the scope around."""
    pending = list(statements)
    while pending:
        node = pending.pop()
        if type(node) is cst.NamedExpr:
            yield from target_names(node.target)
        is_scope = isinstance(node, cst.FunctionDef | cst.ClassDef | cst.Lambda)
        body = getattr(node, "body", None) if is_scope else None
        pending += (child for child in children(node) if child is not body)


_BINDERS: dict[type[cst.CSTNode], Callable[[Any], Iterable[str]]] = {
    cst.Assign: lambda node: [name for each in node.targets for name in target_names(each.target)],
    cst.AnnAssign: lambda node: target_names(node.target) if node.value else (),
    cst.AugAssign: lambda node: target_names(node.target),
    cst.For: lambda node: target_names(node.target),
    cst.Del: lambda node: target_names(node.target),
    cst.AsName: lambda node: target_names(node.name),
    cst.FunctionDef: lambda node: [node.name.value],
    cst.ClassDef: lambda node: [node.name.value],
    cst.TypeAlias: lambda node: [node.name.value],
    cst.Import: _imported_names,
    cst.ImportFrom: _imported_names,
    cst.MatchCase: _captured_names,
}
