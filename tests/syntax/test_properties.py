import ast
from random import Random

import libcst as cst
import pytest

from eagereye.syntax.chunks import ChunkKind
from eagereye.syntax.parser import Parser
from eagereye.syntax.stubs import python_accepts
from tests.support.sites import PATH, all_sites, notebook, parse, script
from tests.syntax.samples import AWKWARD, CASES, mutate

pytestmark = pytest.mark.filterwarnings("ignore:invalid")


def first_lines(statements):
    starts = [min(n.lineno for n in [s, *getattr(s, "decorator_list", [])]) - 1 for s in statements]
    return sorted(set(starts))


def assert_agrees_with_python(text):
    parsed, module = parse(text), ast.parse(text)
    assert [chunk.line for chunk in parsed.chunks] == first_lines(module.body)
    classes = {first_lines([s])[0]: s for s in module.body if isinstance(s, ast.ClassDef)}
    for chunk in parsed.chunks:
        if chunk.kind is ChunkKind.CLASS:
            assert [member.line for member in chunk.members] == first_lines(
                classes[chunk.line].body
            )
    calls = [site.location.span for site in all_sites(parsed) if isinstance(site.node, cst.Call)]
    assert sorted(calls) == sorted(
        (node.lineno - 1, node.col_offset, node.end_lineno - 1, node.end_col_offset)
        for node in ast.walk(module)
        if isinstance(node, ast.Call)
    )
    assert parsed.syntax_errors() == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_chunks_agree_with_a_whole_file_parse(line_end):
    for text in [AWKWARD, *(path.read_text() for path in Random(1).sample(CASES, 8))]:
        assert_agrees_with_python(text.replace("\n", line_end))


def test_mutants_are_errors_exactly_when_python_says_so():
    random = Random(2)
    for _ in range(120):
        text = mutate(AWKWARD, random).replace("é", "e")
        if python_accepts(text):
            assert_agrees_with_python(text)
        else:
            assert parse(text).syntax_errors(), text


def summary(parsed):
    chunks = [
        (c.cell, c.line, c.text, c.kind, c.name, c.parent and c.parent.line, len(c.members))
        for c in parsed.all_chunks()
    ]
    return chunks, parsed.syntax_errors(), parsed.suppressions.all


@pytest.mark.parametrize("seed", range(4))
def test_warm_chunks_equal_cold_ones(seed):
    random, parser = Random(seed), Parser(PATH)
    texts = [AWKWARD, AWKWARD[:300]]
    for _ in range(30):
        texts[0] = mutate(texts[0] if random.random() < 0.8 else AWKWARD, random)
        random.shuffle(texts)
        document = notebook(*texts) if seed % 2 else script(texts[0])
        warm = parser.parse(document)
        assert summary(warm) == summary(parse(document))
