"""What is evident from the syntax of one module: which code is traced, and what is a tensor."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

TENSOR_OP = re.compile(
    r"tf\.(math\.|nn\.|linalg\.)?(reduce_(sum|mean|max|min|prod)|matmul|einsum|reshape|transpose"
    r"|concat|stack|expand_dims|squeeze|tile|gather|where|square|sqrt|exp|log|abs|maximum|minimum"
    r"|add_n|multiply|softmax|relu|sigmoid|tanh|clip_by_value|cast|pad)"
)
KERAS_BASE = re.compile(r"(\w+\.)*(tf_)?keras\.(layers\.Layer|(models\.)?Model)")
MAY_RUN_EAGERLY = re.compile(r"executing_eagerly|init_scope|inside_function|dynamic=")


@dataclass(frozen=True)
class Module:
    path: Path
    text: str
    tree: ast.Module

    @cached_property
    def functions(self) -> dict[ast.FunctionDef, ast.AST]:
        """Each function, with the class, function or block that holds it."""
        return {
            child: parent
            for parent, child in _nested_statements(self.tree)
            if isinstance(child, ast.FunctionDef)
        }

    @cached_property
    def global_names(self) -> set[str]:
        names = set()
        for statement in self.tree.body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                names |= {each.asname or each.name.split(".")[0] for each in statement.names}
            elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
        return names

    @cached_property
    def traced(self) -> dict[ast.FunctionDef, str]:
        """Each traced function, with the way into its trace."""
        entries = {each: way for each in self.functions if (way := self._way_in(each))}
        helpers = {helper: "helper" for each in entries for helper in self._helpers_of(each)}
        return {
            function: way
            for function, way in (helpers | entries).items()
            if not self._may_run_eagerly(function)
        }

    def siblings(self, function: ast.FunctionDef) -> dict[str, ast.FunctionDef]:
        parent = self.functions[function]
        return {each.name: each for each, holder in self.functions.items() if holder is parent}

    def _may_run_eagerly(self, function: ast.FunctionDef) -> bool:
        lines = self.text.split("\n")[function.lineno - 1 : function.end_lineno]
        return any(map(MAY_RUN_EAGERLY.search, lines))

    def _way_in(self, function: ast.FunctionDef) -> str:
        parent = self.functions[function]
        decorators = [ast.unparse(each).partition("(")[0] for each in function.decorator_list]
        if "tf.function" in decorators:
            return "tf.function"
        if decorators:
            return ""
        if isinstance(parent, ast.ClassDef):
            is_keras = any(KERAS_BASE.fullmatch(ast.unparse(base)) for base in parent.bases)
            return "Keras" if is_keras and function.name in ("call", "train_step") else ""
        if isinstance(parent, ast.FunctionDef):
            for call in nodes_of(parent, ast.Call):
                if call.args and ast.unparse(call.args[0]) == function.name:
                    if callee(call) == "tf.function":
                        return "tf.function"
                    if re.fullmatch(r"\w*(dataset|ds)\.map", callee(call)):
                        return "Dataset.map"
        return ""

    def _helpers_of(self, function: ast.FunctionDef) -> Iterator[ast.FunctionDef]:
        """The plain functions of this module, and methods of this class, that it always calls."""
        if self._may_run_eagerly(function):
            return
        known = {each.name: each for each in self.tree.body if isinstance(each, ast.FunctionDef)}
        if isinstance(self.functions[function], ast.ClassDef):
            known |= {f"self.{name}": each for name, each in self.siblings(function).items()}
        for statement in always_run(function.body):
            helper = known.get(callee(getattr(statement, "value", statement)))
            if helper and not helper.decorator_list:
                yield helper


def _nested_statements(parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    for child in ast.iter_child_nodes(parent):
        if not isinstance(child, ast.expr):
            yield parent, child
            yield from _nested_statements(child)


def always_run(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Statements under no condition or loop, up to the first that may return early."""
    for statement in block:
        if isinstance(statement, ast.With):
            yield from always_run(statement.body)
        else:
            yield statement
        if not isinstance(statement, ast.FunctionDef) and nodes_of(statement, ast.Return):
            return


def graph_tensors(module: Module) -> Iterator[tuple[ast.FunctionDef, ast.Assign, str]]:
    """Each `name = tf.op(...)` that always runs in a traced function."""
    for function in module.traced:
        for statement in always_run(function.body):
            match statement:
                case ast.Assign([ast.Name(name)], value) if TENSOR_OP.fullmatch(callee(value)):
                    yield function, statement, name


def callee(node: ast.AST) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def nodes_of(tree: ast.AST, kind: type[Node]) -> list[Node]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]
