"""The roots from which a file is interpreted: its body, and each function and method.

`script_root` and `chunk_root` are queries for `Memo.get`.
"""

from collections.abc import Iterator
from pathlib import Path

from eagereye.flow import bindings, classes
from eagereye.flow.budget import ROOT_STEPS, SCRIPT_STATEMENT_STEPS, SCRIPT_STEPS
from eagereye.flow.endings import Ending
from eagereye.flow.memo import Key
from eagereye.flow.run import Run
from eagereye.flow.workspace import Workspace, script_outline
from eagereye.semantics.callables import Class, Function, function_in
from eagereye.semantics.context import Context
from eagereye.semantics.facts import EventLog
from eagereye.semantics.values import Value
from eagereye.source.target import Target
from eagereye.syntax.chunks import Chunk, ChunkKind
from eagereye.syntax.parser import ParsedFile


def roots_of(file: ParsedFile, target: Target) -> Iterator[Key]:
    yield script_root, target, file.document.path
    for chunk in file.chunks:
        if chunk.kind is ChunkKind.FUNCTION:
            yield chunk_root, target, chunk, None
        for member in chunk.members:
            yield chunk_root, target, member, chunk


def script_root(workspace: Workspace, target: Target, path: Path) -> EventLog:
    run = Run(workspace, target, path, is_script=True)
    for part, run.ends_cell in workspace.memo.get(script_outline, path) or ():
        if isinstance(part, str):
            run.defined[part] = run.defined.get(part, 0) + 1
            run.scope.slots.pop(part, None)
            continue
        # Each statement has a budget of its own, until the script has used up its share.
        run.budget.renew(SCRIPT_STATEMENT_STEPS if run.budget.steps < SCRIPT_STEPS else -ROOT_STEPS)
        waiting = len(run.deferred)
        if run.execute_chunk(part) is not Ending.NEXT:
            run.context = Context(is_eager=True)
        if part.kind is ChunkKind.FUNCTION:
            del run.deferred[waiting:]  # It is a root of its own.
    run.ends_cell = False
    return _finish(run)


def chunk_root(workspace: Workspace, target: Target, chunk: Chunk, owner: Chunk | None) -> EventLog:
    run = Run(workspace, target, chunk.path)
    if owner and owner.name:
        cls = bindings.bound_by(workspace, target, owner, owner.name)
        if not isinstance(cls, Class) or cls.chunk is not owner:
            run.chunk = owner
            cls = classes.define(run, owner.statements[0])  # type: ignore[arg-type]
        run.scope = classes.body_scope(run, cls)
    run.execute_chunk(chunk)
    run.scope = run.module_scope(chunk.path)
    return _finish(run, chunk)


def _finish(run: Run, own: Chunk | None = None) -> EventLog:
    """Enter the functions that were defined or wrapped but never called."""
    last_step = run.budget.steps + 4 * ROOT_STEPS
    while run.deferred:
        # The root's own function first; then wrappers, which know more than the bare functions.
        waiting = sorted(run.deferred, key=lambda each: _priority(each[0], own))
        run.deferred = []
        for callee, context, action in waiting:
            if _is_due(run, callee, own):
                run.context = Context(
                    in_graph_block=context.in_graph_block,
                    arms=tuple(arm for arm in context.arms if not arm.is_graph_branch),
                    handled=context.handled,
                )
                run.budget.renew(ROOT_STEPS if run.budget.steps < last_step else -ROOT_STEPS)
                action()
    run.workspace.roots_interpreted += 1
    return EventLog(run.events, run.heap.token, run.is_script)


def _priority(callee: Value, own: Chunk | None) -> int:
    if not isinstance(callee, Function):
        return 1
    return 0 if own and callee.node is own.statements[0] else 2


def _is_due(run: Run, callee: Value, own: Chunk | None) -> bool:
    function = function_in(callee)
    if function is None or function.site in run.entered or function.site.path != run.path:
        return False
    chunk = function.site.chunk
    is_written_here = (
        chunk is own if own else chunk.kind is ChunkKind.STATEMENT and not chunk.parent
    )
    return is_written_here or function is not callee
