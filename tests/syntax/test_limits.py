import sys

import pytest

from eagereye.source.document import SourceError
from eagereye.syntax.limits import MAX_BLOCK_DEPTH, MAX_BRACKET_DEPTH, MAX_ELIFS, MAX_OPERATIONS
from eagereye.syntax.parser import Parser
from eagereye.syntax.stack import run_with_large_stack
from tests.support.sites import PATH, find, parse, script

SHAPES = {
    "brackets": (lambda n: "[" * n + "x" + "]" * n, MAX_BRACKET_DEPTH, "nested brackets"),
    "calls": (lambda n: "f(" * n + "x" + ")" * n, MAX_BRACKET_DEPTH, "nested brackets"),
    "sum": (lambda n: "x" + "+1" * n, MAX_OPERATIONS, "operations"),
    "signs": (lambda n: "-" * n + "x", MAX_OPERATIONS, "operations"),
    "chain": (lambda n: "x" + ".f()" * n, MAX_OPERATIONS // 2, "operations"),
    "strings": (lambda n: "x = " + "'' " * n, MAX_OPERATIONS, "operations"),
    "lambdas": (lambda n: "lambda a, b: " * n + "x", MAX_OPERATIONS, "operations"),
    "conditions": (lambda n: "1if 1else " * n + "x", MAX_OPERATIONS, "operations"),
    "field": (lambda n: "f'{x" + "+1" * n + "}'", MAX_OPERATIONS - 1, "operations"),
    "elifs": (lambda n: "if x: 0\n" + "elif 1: 0\n" * n, MAX_ELIFS, "`elif` branches"),
    "blocks": (
        lambda n: "".join(" " * i + "if 1:\n" for i in range(n)) + " " * n + "x",
        MAX_BLOCK_DEPTH,
        "nested blocks",
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_code_at_a_limit_is_parsed_and_located(shape):
    build, limit, _ = SHAPES[shape]
    parsed = parse(build(limit))
    assert run_with_large_stack(lambda: find(parsed, "x").text) == "x"
    assert parsed.syntax_errors() == []


@pytest.mark.parametrize("shape", SHAPES)
def test_code_past_a_limit_is_refused(shape):
    build, limit, cause = SHAPES[shape]
    for size in (limit + 1, 1_000 if shape == "blocks" else 50_000):
        with pytest.raises(SourceError, match=cause):
            parse(build(size))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\n" + "(" * 50_000, r"nested brackets \(line 2\)"),
        ("(" * 40 + "x" + ("+1" * 400 + ")") * 40, "operations"),
        ("#" * 2_000_001, "too large"),
        ("a\0", "binary data"),
    ],
    ids=["unclosed", "nested sums", "size", "binary"],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SourceError, match=cause):
        parse(text)


def test_long_flat_data_is_no_problem():
    assert parse("x = [" + "(-1.5, 'a+b'), " * 3_000 + "]").syntax_errors() == []


def test_a_refusal_leaves_the_chunks_as_they_were():
    parser = Parser(PATH)
    before = parser.parse(script("a")).chunks
    with pytest.raises(SourceError):
        parser.parse(script("(" * 500))
    assert parser.parse(script("a\n")).chunks == before


def test_the_large_stack_passes_on_results_and_errors():
    def depth(n):
        if sys.version_info >= (3, 12):  # It caps recursion through C, whatever the stack.
            return n and 1 + depth(n - 1)
        return n and 1 + sum(map(depth, [n - 1]))

    assert run_with_large_stack(lambda: depth(10_000)) == 10_000
    with pytest.raises(ZeroDivisionError):
        run_with_large_stack(lambda: 1 / 0)
