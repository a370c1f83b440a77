import pytest

from eagereye.fixes.apply import apply_edits, compatible_edits
from eagereye.fixes.ignore import ignore_edit
from eagereye.source.positions import Location, Span, TextEdit
from tests.support.sites import PATH, find, notebook, parse, script


def edit(span, text, cell=None, path=PATH):
    return TextEdit(Location(path, cell, Span(*span)), text)


def test_edits_go_to_their_own_file_and_cell():
    edits = [
        edit((1, 1, 1, 2), "C", cell=1),
        edit((0, 0, 0, 1), "A", cell=1),
        edit((0, 0, 0, 1), "?", cell=0, path=PATH.with_name("other.py")),
    ]
    assert apply_edits(notebook("a", "a\f\r😀c"), edits) == notebook("a", "A\f\r😀C")


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits(script("abc"), [edit((0, 0, 0, 2), ""), edit((0, 1, 0, 3), "")])


def test_a_shared_import_is_added_once_and_a_clashing_fix_waits():
    added = edit((0, 0, 0, 0), "import a\n")
    first, second = edit((1, 0, 2, 4), "x"), edit((3, 0, 3, 1), "y")
    fixes = [[added, first], [edit((2, 3, 2, 5), "z")], [added, second], [added, first]]
    assert compatible_edits(fixes) == ([added, first, second], [0, 2, 3])


def test_closing_brackets_are_not_shared():
    closing = edit((0, 5, 0, 5), ")")
    fixes = [[edit((0, 0, 0, 0), "f("), closing], [edit((0, 4, 0, 4), "g("), closing]]
    assert compatible_edits(fixes)[1] == [0]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x", "x  # eagereye: ignore rule-a"),
        ("x  # why\r\n", "x  # why  # eagereye: ignore rule-a\r\n"),
        ("x  # eagereye: ignore[rule-b] why", "x  # eagereye: ignore[rule-b, rule-a] why"),
        ("# eagereye: ignore rule-b\nx", "# eagereye: ignore rule-b, rule-a\nx"),
        ("x = '''\n'''", "x = '''\n'''  # eagereye: ignore rule-a"),
        ("x = \\\n  1", "x = \\\n  1  # eagereye: ignore rule-a"),
        ("x; y = '''\r\n'''", "# eagereye: ignore rule-a\r\nx; y = '''\r\n'''"),
    ],
)
def test_ignore_edit(before, after):
    statement = find(parse(before), "x").statement_location
    changed = apply_edits(script(before), [ignore_edit(script(before), statement, "rule-a")])
    assert changed == script(after)
    parsed = parse(changed)
    assert parsed.suppressions.silences("rule-a", find(parsed, "x").statement_location)
