import pytest

from tests.support.sites import find, notebook, parse


def is_silenced(source):
    parsed = parse(source)
    return parsed.suppressions.silences("rule-a", find(parsed, "x").statement_location) is not None


@pytest.mark.parametrize(
    "source",
    [
        "x  # eagereye: ignore",
        "x  #eagereye:ignore rule-a",
        "x  # eagereye: ignore rule-b, rule-a",
        "x  # eagereye: ignore[rule-b,rule-a]",
        "x  # eagereye: ignore (rule-a)",
        "x  # eagereye: ignore rule-a because it's fine",
        "x  # eagereye: ignore -- known",
        "x  # eagereye: ignore (we know)",
        "x  # noqa: E501  # eagereye: ignore rule-a  # type: ignore",
        "f(x,\r\n  1)  # eagereye: ignore rule-a\r\n",
        "if a:\n  # eagereye: ignore rule-a\n  x",
        "x\n\n# eagereye: ignore-file rule-a",
        "a = '''\nx  # eagereye: ignore",
        notebook("# eagereye: ignore-file", "x"),
    ],
)
def test_silenced(source):
    assert is_silenced(source)


@pytest.mark.parametrize(
    "source",
    [
        "x  # eagereye: ignore rule-b",
        "x  # eagereye: ignore rule-ab",
        "x  # eagereye: ignore rule-b -- not rule-a",
        "x  # eagereye: ignored",
        "x = '# eagereye: ignore'",
        "'''\n# eagereye: ignore-file\n'''\nx",
        "a  # eagereye: ignore\nx",
        "# eagereye: ignore\n\nx",
        "if x:\n  a  # eagereye: ignore",
        notebook("a  # eagereye: ignore", "x"),
        notebook("%%writefile a.py\n# eagereye: ignore-file", "x"),
    ],
)
def test_not_silenced(source):
    assert not is_silenced(source)


def test_each_comment_has_its_place_and_names():
    (found,) = parse("a\nb  # eagereye: ignore rule-a, rule-b -- why").suppressions.all
    assert found.rules == ("rule-a", "rule-b")
    assert found.location.span == (1, 3, 1, 36)
