"""Rewrites that move code into a function, or into another module."""

import ast
import itertools
import symtable
from collections import Counter

from tests.rewriting.program import (
    DEFINITIONS,
    IMPORTS,
    expand_statements,
    nodes_of,
    parse_statement,
)


def inside_main(tree):
    imports = list(itertools.takewhile(lambda each: isinstance(each, IMPORTS), tree.body))
    rest = tree.body[len(imports) :]
    now_local = {name for statement in rest for name in _bound_by(statement)}
    if any(_bound_by(statement) & now_local for statement in imports):
        imports, rest = [], tree.body  # `tf = tf.compat.v1` needs its import in the same scope.
    main = parse_statement("def main(): pass")
    main.body = rest or main.body

    def expand(statement, parent):
        if not isinstance(statement, ast.Global):
            return [statement]
        return [
            parse_statement(f"{'nonlocal' if name in now_local else 'global'} {name}")
            for name in statement.names
        ]

    expand_statements(main, expand)
    tree.body = [*imports, main, parse_statement("if __name__ == '__main__': main()")]


def second_module(tree):
    """Functions and classes move out, with the variables they read, unless those are rebound."""
    imports = [each for each in tree.body if isinstance(each, IMPORTS)]
    others = [each for each in tree.body if each not in imports]
    bound = {each: _bound_by(each) for each in others}
    times_bound = Counter(name for each in others for name in bound[each])
    times_bound.update(name for node in nodes_of(tree, ast.Global) for name in node.names)
    needs = {each: (_read_by(each) & times_bound.keys()) - bound[each] for each in others}

    # A variable may move only if nothing has happened before it is made.
    opening = itertools.takewhile(lambda each: isinstance(each, (*DEFINITIONS, ast.Assign)), others)
    candidates = {*opening, *(each for each in others if isinstance(each, DEFINITIONS))}
    movable = []
    for _ in others:
        available = {name for each in movable for name in bound[each]}
        movable = [
            each
            for each in others
            if each in candidates
            and needs[each] <= available
            and all(times_bound[name] == 1 for name in bound[each])
        ]
    moved = [each for each in movable if isinstance(each, DEFINITIONS)]
    for _ in movable:
        needed = {name for each in moved for name in needs[each]}
        moved = [each for each in movable if each in moved or bound[each] & needed]
    if not moved:
        return None

    names = ", ".join(name for each in moved for name in sorted(bound[each]))
    tree.body[tree.body.index(moved[0])] = parse_statement(f"from definitions import {names}")
    tree.body = [each for each in tree.body if each not in moved]
    return {"definitions.py": ast.Module([*imports, *moved], [])}


def _scope_of(statement):
    return symtable.symtable(ast.unparse(statement), "<statement>", "exec")


def _bound_by(statement):
    symbols = _scope_of(statement).get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def _read_by(statement):
    def globals_in(scope):
        names = {each.get_name() for each in scope.get_symbols() if each.is_global()}
        return names.union(*map(globals_in, scope.get_children()))

    return globals_in(_scope_of(statement))
