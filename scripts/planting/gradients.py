"""Faults in code that a gradient tape records."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from scripts.planting.fault import Change, Fault, after, instead_of
from scripts.planting.sites import TENSOR_OP, Module, callee, nodes_of


@dataclass(frozen=True)
class Recording:
    """`with tf.GradientTape() as tape:`, and then `result = tape.gradient(target, ...)`."""

    module: Module
    function: ast.FunctionDef
    block: ast.With
    tape: str
    options: str
    statement: ast.Assign
    target: ast.Name

    def fault(self, kind: str, rule: str, *changes: Change) -> Fault:
        return Fault(kind, (rule,), self.module, self.function, changes)

    @property
    def last_step(self) -> ast.Assign | None:
        """The statement that ends the block, if it computes the target."""
        match self.block.body[-1]:
            case ast.Assign([ast.Name(self.target.id)], ast.Call() | ast.BinOp()) as statement:
                return statement
        return None


def recordings(module: Module) -> Iterator[Recording]:
    for function in module.functions:
        for index, block in enumerate(function.body):
            match block:
                case ast.With([ast.withitem(opening, ast.Name(tape))]) if (
                    callee(opening) == "tf.GradientTape"
                ):
                    for statement in function.body[index + 1 :]:
                        match statement:
                            case ast.Assign(value=ast.Call(args=[ast.Name() as target, *_])) if (
                                callee(statement.value) == f"{tape}.gradient"
                            ):
                                options = ast.unparse(opening).removeprefix("tf.GradientTape")
                                yield Recording(
                                    module, function, block, tape, options, statement, target
                                )
                                break


def broken_recordings(module: Module) -> Iterator[Fault]:
    for each in recordings(module):
        name, block = each.target.id, each.block
        if step := each.last_step:
            moved = Change(step, f"pass\n{' ' * block.col_offset}{ast.unparse(step)}")
            yield each.fault("loss moved out of its tape", "computed-outside-tape", moved)
            cut = after(step, f"{name} = tf.round({name})")
            yield each.fault("loss rounded", "gradient-cut", cut)
        if name in {n.id for n in nodes_of(block, ast.Name) if isinstance(n.ctx, ast.Store)}:
            averaged = Change(each.target, f"tf.reduce_mean({name})")
            yield each.fault("loss averaged after its tape", "computed-outside-tape", averaged)
        if each.options in ("()", "(watch_accessed_variables=False)"):
            again = after(each.statement, f"again = {ast.unparse(each.statement.value)}")
            yield each.fault("tape used twice", "tape-reused", again)
        if watch := _only_watch(each):
            yield each.fault("watch removed", "unwatched-source", instead_of(watch, "pass"))


def _only_watch(recording: Recording) -> ast.Expr | None:
    """The block's one `watch`, if nothing would be watched without it."""
    watches = [
        statement
        for statement in nodes_of(recording.block, ast.Expr)
        if callee(statement.value) == f"{recording.tape}.watch"
    ]
    if len(watches) != 1:
        return None
    is_plain_tensor = any(
        ast.unparse(watches[0]) == f"{recording.tape}.watch({ast.unparse(each.targets[0])})"
        and TENSOR_OP.fullmatch(callee(each.value))
        for each in nodes_of(recording.function, ast.Assign)
    )
    watches_nothing_itself = "watch_accessed_variables=False" in recording.options
    return watches[0] if is_plain_tensor or watches_nothing_itself else None


PLANTERS = [broken_recordings]
