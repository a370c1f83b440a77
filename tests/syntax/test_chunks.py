import pytest

from eagereye.syntax.chunks import ChunkKind
from eagereye.syntax.parser import Parser
from tests.support.sites import PATH, find, notebook, parse, script

PROGRAM = """\
import a
step()
step()

@decorated
class A(Base):
    size = 1
    def config(self):
        return 1

class B:
    def config(self):
        return 1

def main():
    return 2
"""


def replaced_by(before, after):
    parser = Parser(PATH)
    old = set(parser.parse(before).all_chunks())
    return [(c.cell, c.line) for c in parser.parse(after).all_chunks() if c not in old]


def test_kinds_and_names_are_known_without_parsing():
    parser = Parser(PATH)
    chunks = list(parser.parse(script(PROGRAM)).all_chunks())[3:6]
    assert [(c.kind, c.name, c.is_decorated, c.parent) for c in chunks] == [
        (ChunkKind.CLASS, "A", True, None),
        (ChunkKind.STATEMENT, None, False, chunks[0]),
        (ChunkKind.FUNCTION, "config", False, chunks[0]),
    ]
    assert chunks[2].bound_names == {"config"}
    assert parser.parse_count == 0


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("return 1", "return 3", [7]),
        ("return 2", "return (", [14]),
        ("step()", "step(1)", [1]),
        ("(Base)", "(Other)", [4]),
        ("    size = 1\n", "\n    # comment\n    size = 1\n\n", []),
        ("import a\n", "# comment\n\nimport a\n\n", []),
    ],
)
def test_an_edit_replaces_only_its_own_chunk(old, new, lines):
    after = script(PROGRAM.replace(old, new, 1))
    assert replaced_by(script(PROGRAM), after) == [(None, line) for line in lines]


def test_only_the_edited_chunk_is_parsed_again():
    parser = Parser(PATH)
    counts = []
    for text in (PROGRAM, "\n" + PROGRAM.replace("return 1", "return 3", 1)):
        assert all(chunk.statements for chunk in parser.parse(script(text)).all_chunks())
        counts.append(parser.parse_count)
    assert counts == [9, 10]


def test_typing_inside_a_broken_statement_parses_nothing():
    parser = Parser(PATH)
    for typed in ("y = f(", "y = f(a", "y = f(a, [1"):
        parsed = parser.parse(script(f"def g():\n    {typed}\n    after()\n"))
        assert find(parsed, "after()").location.span == (2, 4, 2, 11)
        assert typed in parsed.chunks[0].text
        ((location, _),) = parsed.syntax_errors()
        assert location.span == (1, 4, 1, 4 + len(typed))
    assert parser.parse_count == 1
    assert find(parser.parse(script("def g():\n    z = f(\n    after()\n")), "z")
    assert parser.parse_count == 2


def test_moving_cells_replaces_nothing():
    assert replaced_by(notebook("a", "b\nc"), notebook("new", "b\nc", "a")) == [(0, 0)]


def test_a_released_chunk_is_parsed_again():
    (chunk,) = parse("x = 1").chunks
    first = chunk.statements[0]
    chunk.release()
    assert chunk.statements[0] is not first
    assert chunk.statements[0].deep_equals(first)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("a = b, [c, *d] = e.f = g[h] = i", "a b c d"),
        ("a += 1; b: int = 2; c: int; del d, e.f", "a b d"),
        ("import a.b, c.d as e", "a e"),
        ("from m import *", "*"),
        ("for a, b in c:\n  with d as (e, f), g: h = 1\nelse: i = 1", "a b e f h i"),
        ("try:\n  def a(b): c = 1\nexcept E as d:\n  class e: f = 1\nfinally: g = 1", "a d e g"),
        ("print([a for a in b if (c := a)], lambda: (d := 1))", "c"),
        ("match a:\n  case [b, *c] | {1: D(e=f) as g, **h}: i = 1", "b c f g h i"),
        ("type A[T] = list[T]", "A"),
    ],
)
def test_bound_names(code, names):
    (chunk,) = parse(code).chunks
    assert chunk.bound_names == set(names.split())


def test_binders_are_in_order():
    parsed = parse("a = 1\nb = 2\ndef a(): pass\nclass C:\n  a = 3")
    assert [parsed.index_of(chunk) for chunk in parsed.binders("a")] == [0, 2]
    assert parsed.binders("missing") == ()


@pytest.mark.parametrize(
    "code",
    [
        "def f[T: int = str, *Ts](x: T): pass",
        'x = f"{a["(" + f"{b}"]:{"#"}>{\n  width  # "\n}}"',
        'x = t"{a["k"]}"',
        "try: pass\nexcept A, B: pass",
        "try: pass\nexcept* A: pass",
        "x = '\\d'",
    ],
)
def test_new_syntax(code, recwarn):
    parsed = parse(f"{code}\nlast = 1\n")
    assert len(parsed.chunks) == 2
    assert parsed.syntax_errors() == []
    assert not recwarn
