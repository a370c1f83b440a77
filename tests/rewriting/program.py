"""A case as a syntax tree whose statements carry their marks through a rewrite."""

import ast
from dataclasses import dataclass

from tests.support.cases import Case, own_lines

MAIN = "program.py"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Rewritten:
    case: Case
    rewrite: str
    files: dict[str, str]
    places: dict[object, set[tuple[str, int]]]
    """For each of the case's marks, the files and lines that its statement has become."""

    def __str__(self):
        return f"{self.case} [{self.rewrite}]"

    @property
    def modules(self):
        return {name: text for name, text in self.files.items() if name != MAIN}


def rewritten(case, name, rewrite):
    """`rewrite` changes a tree in place, and may return more trees by file name.

    The result is `None` if it found nothing to change.
    """
    tree = ast.parse(case.text)
    original = ast.unparse(tree)
    for statement in statements_of(tree):
        statement.marks = [mark for mark in case.marks if mark.lines == own_lines(statement)]
    trees = {MAIN: tree, **(rewrite(tree) or {})}
    files = {file: ast.unparse(ast.fix_missing_locations(each)) for file, each in trees.items()}
    if files == {MAIN: original}:
        return None
    places = {mark: set() for mark in case.marks}
    for file, each in trees.items():
        printed = statements_of(ast.parse(files[file]))
        for statement, as_printed in zip(statements_of(each), printed, strict=True):
            for mark in getattr(statement, "marks", []):
                places[mark] |= {(file, line) for line in own_lines(as_printed)}
    return Rewritten(case, name, {file: f"{text}\n" for file, text in files.items()}, places)


def statements_of(tree):
    return nodes_of(tree, ast.stmt)


def nodes_of(tree, kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def parse_statement(text, part_of=None):
    """A new statement, which shares the marks of the one that it was split from."""
    statement = ast.parse(text).body[0]
    statement.marks = getattr(part_of, "marks", [])
    return statement


def expand_statements(tree, expand):
    """Replace each statement with the list that `expand(statement, parent)` returns."""
    for parent in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(parent, field, None), list):
                block[:] = [new for statement in block for new in expand(statement, parent)]


def replace_expressions(tree, replace):
    """Replace each expression, outermost first, for which `replace` returns source text."""

    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            if isinstance(node, ast.expr) and (text := replace(node)):
                return ast.parse(text, mode="eval").body
            return self.generic_visit(node)

    Replacer().visit(tree)


def imported_names(tree):
    """The dotted name that each imported name stands for."""
    names = {}
    for statement in nodes_of(tree, IMPORTS):
        for alias in statement.names:
            if isinstance(statement, ast.ImportFrom):
                names[alias.asname or alias.name] = f"{statement.module}.{alias.name}"
            elif alias.asname:
                names[alias.asname] = alias.name
            else:
                names[alias.name.split(".")[0]] = alias.name.split(".")[0]
    return names


def dotted_name(node, imports):
    """Such as "tensorflow.data.Dataset", or "" for what was not imported."""
    if isinstance(node, ast.Attribute):
        return (base := dotted_name(node.value, imports)) and f"{base}.{node.attr}"
    return imports.get(node.id, "") if isinstance(node, ast.Name) else ""


def defined_names(tree):
    """Every variable, parameter, function and class, in any scope."""
    return (
        {node.id for node in nodes_of(tree, ast.Name) if not isinstance(node.ctx, ast.Load)}
        | {node.name for node in nodes_of(tree, DEFINITIONS)}
        | {node.arg for node in nodes_of(tree, ast.arg)}
    )
