"""The server's copy of a buffer equals the client's."""

import random

import pytest
from lsprotocol import types

from eagereye.source.positions import Span
from eagereye_server.lsp.text import Text
from tests.support.editor import CODECS, position_at, with_edits

PIECES = ["a", "bc", " ", "\n", "\r\n", "\r", "é", "変", "😀", "\f", "\u2028", "\x85", "\t"]


def random_text(rng, most):
    return "".join(rng.choices(PIECES, k=rng.randint(0, most)))


def random_offset(rng, text):
    offset = rng.randint(0, len(text))
    return offset - 1 if text[:offset].endswith("\r") and text[offset:].startswith("\n") else offset


def edited(source, start, end, new, encoding="utf-16"):
    text = Text("untitled:1", source, 1, encoding)
    range_ = types.Range(types.Position(*start), types.Position(*end))
    text.apply([types.TextDocumentContentChangePartial(range_, new)], 2)
    return text.source


@pytest.mark.parametrize("encoding", CODECS)
def test_copy_equals_the_clients_after_random_edits(encoding):
    rng = random.Random(7)
    for _ in range(100):
        source = random_text(rng, 20)
        text = Text("untitled:1", source, 0, encoding)
        for version in range(1, 15):
            changes = []
            for _ in range(rng.randint(1, 3)):
                start, end = sorted(random_offset(rng, source) for _ in range(2))
                range_ = types.Range(*(position_at(source, at, encoding) for at in (start, end)))
                new = random_text(rng, 6)
                assert text.range_of(text.span_of(range_)) == range_ or changes
                changes.append(types.TextDocumentContentChangePartial(range_, new))
                source = source[:start] + new + source[end:]
            text.apply(changes, version)
            assert (text.source, text.version) == (source, version)


@pytest.mark.parametrize("encoding", CODECS)
def test_edits_to_another_text_produce_it(encoding):
    rng = random.Random(8)
    for _ in range(300):
        old, new = random_text(rng, 20), random_text(rng, 20)
        edits = Text("untitled:1", old, 1, encoding).edits_to(new)
        assert with_edits(old, edits, encoding) == new


def test_edits_leave_equal_lines_alone():
    (edit,) = Text("untitled:1", "a\nb\nc\n", 1, "utf-16").edits_to("a\nB\nc\n")
    assert (str(edit.range), edit.new_text) == ("1:0-2:0", "B\n")


@pytest.mark.parametrize(
    ("source", "start", "end", "expected"),
    [
        ("abc", (0, 0), (0, 99), "X"),
        ("abc\r\nd", (0, 0), (0, 4), "X\r\nd"),
        ("é😀\n", (0, 99), (0, 99), "é😀X\n"),
        ("abc", (7, 0), (9, 9), "abcX"),
        ("abc\n", (0, 1), (9, 9), "aX"),
        ("", (3, 3), (3, 3), "X"),
        ("abc", (0, 2), (0, 1), "aXc"),
        ("😀b", (0, 1), (0, 1), "X😀b"),
        ("\ud83db", (0, 1), (0, 1), "\ud83dXb"),
    ],
    ids=ascii,
)
def test_positions_out_of_range_are_clamped(source, start, end, expected):
    assert edited(source, start, end, "X") == expected


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
def test_columns_are_counted_in_the_clients_units(encoding, column):
    text = Text("untitled:1", "é😀x", 1, encoding)
    assert text.range_of(Span(0, 2, 0, 3)).start == types.Position(0, column)
