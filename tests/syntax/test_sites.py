import libcst as cst
import pytest

from eagereye.syntax.nodes import dotted_name, walk
from tests.support.sites import find, parse
from tests.syntax.samples import AWKWARD

PROGRAM = """\
class Model:
\t@decorator
\tdef call(self,
\t\t\tx=default):  # c
\t\tif (é + 1):
\t\t\ta; total = (1, 2)
\t\telif other : pass
"""


def test_places_and_surroundings():
    parsed = parse(PROGRAM)
    total, model = find(parsed, "total"), find(parsed, "class Model")
    assert total.location.span == (5, 6, 5, 11)
    assert total.statement.text == "total = (1, 2)"
    assert (total.scope, total.indentation) == ("Model.call", "\t\t\t")
    assert total.enclosing(cst.ClassDef) == model
    assert model.contains(total)
    assert not total.contains(model)
    assert model.parent is None
    assert len({total, total.at(total.node), model}) == 2


def test_only_redundant_parentheses_are_left_out():
    parsed = parse(PROGRAM)
    assert find(parsed, "é + 1").outer_text == "(é + 1)"
    assert isinstance(find(parsed, "(1, 2)").node, cst.Tuple)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("Model", (0, 0, 0, 12)),
        ("default", (1, 1, 3, 14)),
        ("decorator", (1, 1, 3, 14)),
        ("é", (4, 2, 4, 13)),
        ("other", (6, 2, 6, 14)),
        ("a", (5, 3, 5, 4)),
    ],
)
def test_a_compound_statement_is_located_by_its_header(text, span):
    assert find(parse(PROGRAM), text).statement_location.span == span


@pytest.mark.parametrize("text", ["\fa = f()", "\ufeffa = f()", "a =\f f()"])
def test_invisible_characters_count_as_columns(text):
    assert find(parse(text), "f()").location.span == (0, 5, 0, 8)


def test_walk_meets_the_names_that_libcst_does_in_the_same_order():
    names = []

    class Collector(cst.CSTVisitor):
        def visit_Name(self, node):
            names.append(node)

    module = cst.parse_module(AWKWARD + "{a: b for c in d if e}; f(g=h if i else j)[k:l:m]")
    module.visit(Collector())
    assert [node for node in walk(module) if isinstance(node, cst.Name)] == names


def test_dotted_name():
    assert dotted_name(cst.parse_expression("a.b.c")) == "a.b.c"
    assert dotted_name(cst.parse_expression("a().c")) is None
