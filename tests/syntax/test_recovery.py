import libcst as cst
import pytest

from tests.support.sites import all_sites, find, notebook, parse

PROGRAM = '''\
class Model:
    def first(self, x):
        """It's the first."""
        before(x)
{}
        after(x)

    def second(self):
        """Calls (nothing).

        Really.
        """
        sibling(1,
                2)

def last():
    """Last."""
    elsewhere()
'''
TYPED = [
    'y = tf.concat([x, f"{x!r}"], axis={"a": 0}["a"])',
    "with tf.GradientTape() as tape: pass",
    'text = """one"""',
    "for i, (a, b) in enumerate(x): pass",
    "@decorator",
    "else: pass",
    "try: pass",
    "def inner(a, b=1): pass",
    "y = 1 + \\",
]


def calls(parsed):
    return {
        (site.text, site.scope, site.location.span[:2])
        for site in all_sites(parsed)
        if isinstance(site.node, cst.Call)
    }


def code_of(parsed):
    statements = [statement for chunk in parsed.all_chunks() for statement in chunk.statements]
    return cst.Module(statements, default_indent=" ").code


@pytest.mark.parametrize("statement", TYPED)
def test_typing_a_statement_disturbs_no_other(statement):
    expected = calls(parse(PROGRAM.format("")))
    for length in range(len(statement) + 1):
        assert calls(parse(PROGRAM.format(" " * 8 + statement[:length]))) >= expected, length


@pytest.mark.parametrize("indentation", [0, 2, 4, 6, 12])
def test_a_line_at_the_wrong_indentation_disturbs_no_other(indentation):
    parsed = parse(PROGRAM.format(" " * indentation + "x"))
    assert calls(parsed) == calls(parse(PROGRAM.format("")))
    assert parsed.syntax_errors()


@pytest.mark.parametrize(
    ("broken", "repaired"),
    [
        ("a, b.c = f(1,", "a, b.c = ...\n"),
        ("a += 1 +", "a = ...\n"),
        ("f(a=1 2)", "...\n"),
        ("for a in f(:\n  g()", "for a in ...:\n g()\n"),
        ("with f(1 2) as a:\n  g()", "with ... as a:\n g()\n"),
        ("def f(a, b c):\n  return a +", "def f(a, b, *_rest, **_options):\n return ...\n"),
        ("@tf.\ndef f(): pass", "@...\ndef f(): pass\n"),
        ("@a\n@b\nf()", "...\n...\nf()\n"),
        ("if a:", "if a:\n ...\n"),
        ("try:\n  f()", "try:\n f()\nfinally: ...\n"),
        ("match a:\n  cas\n  case 1: f()", "match a:\n case _ if ...:\n  ...\n case 1: f()\n"),
        ("class A(B:\n  x = 1", "class A(...):\n ...\nx = 1\n"),
    ],
)
def test_stubs_bind_the_same_names(broken, repaired):
    assert code_of(parse(broken)) == repaired


@pytest.mark.parametrize(
    ("code", "line", "message"),
    [
        ("a\nprint 'b'", 1, "Python 2"),
        ("def f():\n  raise E, 'b'", 1, "Python 2"),
        ("a\nb = 0777", 1, "Python 2"),
        ("a\nb = [1,\nc = 2", 1, "`[` is never closed"),
        ("a\nb = 'c", 1, "string is never closed"),
        ("a\n  b", 1, "indentation"),
        ("class A:\nb", 0, "expected an indented block"),
        ("a\n!ls", 1, "invalid syntax"),
        ("a = b'' ''", 0, "invalid syntax"),
    ],
)
def test_errors_are_named(code, line, message):
    ((location, found),) = parse(code).syntax_errors()
    assert location.span.line == line
    assert message in found


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("!pip install 'a \\\n  b\nf()", "...\nf()\n"),
        ("%matplotlib inline", "...\n"),
        ("files = !ls (", "files = ...\n"),
        ("if a:\n    !echo it's:\n    f()", "if a:\n ...\n f()\n"),
        ("tf.function?\n??tf.function", "...\n...\n"),
        ("pip install tensorflow", "...\n"),
        ("run = a\nrun if a else b", "run = a\nrun if a else b\n"),
        ("%time a = f()", "a = f()\n"),
        ("%%time\nf()", "...\nf()\n"),
        ("\n%%bash\nf()", "\n"),
        ("%%writefile a.py\nf()", "\n"),
        ("a = (1\n% 2\n!= 3)", "a = (1\n% 2\n!= 3)\n"),
        ("a = '''\n!ls\n'''", "a = '''\n!ls\n'''\n"),
        ("await f()", "await f()\n"),
        ("  f()\n  g()", "f()\ng()\n"),
    ],
)
def test_magics(cell, python):
    parsed = parse(notebook(cell))
    assert code_of(parsed) == python
    assert parsed.syntax_errors() == []


def test_a_timed_statement_keeps_its_columns():
    assert find(parse(notebook("if a:\n    %time b = f()")), "f()").location.span == (1, 14, 1, 17)


def test_a_broken_cell_costs_only_itself():
    parsed = parse(notebook('a = """(', 'b = f("""c""")'))
    assert [location.cell for location, _ in parsed.syntax_errors()] == [0]
    assert find(parsed, "f").location.cell == 1
