"""A module's globals, worked out one name at a time from the statements that bind them.

The functions that take a workspace first and a target second are queries for `Memo.get`. Their
values are shared between roots, and are the same objects until something they read changes.
"""

from collections.abc import Iterable
from pathlib import Path

from eagereye.flow import run as runs
from eagereye.flow.workspace import Workspace, binders, declared_global, is_plain_function
from eagereye.frameworks import outside
from eagereye.semantics.callables import Module
from eagereye.semantics.kinds import Kind
from eagereye.semantics.objects import Contents
from eagereye.semantics.values import MOST_OPTIONS, UNKNOWN, Symbol, Value, join, softened
from eagereye.source.target import Target
from eagereye.syntax.chunks import Chunk


def statement_bindings(workspace: Workspace, target: Target, chunk: Chunk) -> dict[str, Value]:
    run = runs.Run(workspace, target, chunk.path)
    run.as_of = chunk
    run.execute_chunk(chunk)
    return {name: run.scope.slots[name] for name in chunk.bound_names & run.scope.slots.keys()}


def bound_by(workspace: Workspace, target: Target, chunk: Chunk, name: str) -> Value:
    return (workspace.memo.get(statement_bindings, target, chunk) or {}).get(name, UNKNOWN)


def module_global(workspace: Workspace, target: Target, path: Path, name: str) -> Value | None:
    """A global as a function sees it that may be called at any time."""
    memo = workspace.memo
    chunks = memo.get(binders, path, name)
    if not chunks:
        sources = star_sources(workspace, target, memo.get(binders, path, "*") or ())
        return from_stars(workspace, target, sources, name)
    if len(chunks) > MOST_OPTIONS and chunks[-1].name is None and "import" not in chunks[-1].text:
        return UNKNOWN
    last = bound_by(workspace, target, chunks[-1], name)
    if last.must_be(Kind.DEFINITION):
        return last
    if len(chunks) == 1 and name not in (memo.get(declared_global, path) or ()):
        return last
    return join(softened(bound_by(workspace, target, chunk, name)) for chunk in chunks)


def plain_function(
    workspace: Workspace, target: Target, path: Path, name: str, count: int
) -> Value | None:
    """The `count`th undecorated top-level function of that name."""
    chunks = list(filter(is_plain_function, workspace.memo.get(binders, path, name) or ()))
    return bound_by(workspace, target, chunks[count - 1], name) if count <= len(chunks) else None


def star_sources(
    workspace: Workspace, target: Target, chunks: Iterable[Chunk]
) -> tuple[Value, ...]:
    """The modules that these statements import everything from."""
    imported = (bound_by(workspace, target, chunk, "*") for chunk in chunks)
    return tuple(source for each in imported if isinstance(each, Contents) for source in each.items)


def from_stars(
    workspace: Workspace, target: Target, sources: tuple[Value, ...], name: str
) -> Value | None:
    for source in reversed(() if name.startswith("_") else sources):
        if isinstance(source, Symbol) and outside.star_provides(source, name):
            return outside.symbol(f"{source.path}.{name}", target)
        if isinstance(source, Module) and (
            value := workspace.memo.get(module_global, target, source.path, name)
        ):
            return value
    return None
