"""What is fuzzed. A target takes one round, and raises if something is wrong."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from eagereye.driver import Analyzer
from eagereye.explain import explain_error, read_traceback
from eagereye.fixes.apply import apply_edits
from eagereye.report import Report
from eagereye.source.document import Cell, Document
from eagereye.source.files import SourceFile
from eagereye.source.release import parse_release, target_for
from eagereye.source.settings import Settings
from eagereye.syntax.nodes import walk
from eagereye.syntax.parser import ParsedFile, Parser
from eagereye.syntax.sites import Site
from eagereye.syntax.stubs import python_accepts
from scripts.devcache import ROOT, corpus_folder, corpus_packages
from scripts.fuzz.mutations import confuse, damage, damage_bytes

MAX_SAMPLE_BYTES = 12_000
MAX_TYPED_BYTES = 3_000

TRACEBACK = """\
Traceback (most recent call last):
  File "/home/user/train.py", line 12, in <module>
    step(x)
Cell In[3], line 4, in step(x)
----> 4 v = tf.Variable(1.0)
File ~/env/lib/site-packages/keras/src/utils/traceback_utils.py:122, in error_handler(*args)
ValueError: in user code:

    File "C:\\Users\\user\\train.py", line 7, in step  *
        v = tf.Variable(1.0)

    ValueError: tf.function only supports singleton tf.Variables created on the first call.
"""


@dataclass
class Round:
    random: Random
    show: Callable[[str | bytes], None]
    """To be told each input before it is used, so that it outlives a crash of the process."""

    def sample(self, max_bytes: int = MAX_SAMPLE_BYTES) -> tuple[Path, str]:
        paths = self.random.choice(_samples(max_bytes))
        path = self.random.choice(paths)
        return path, path.read_text(encoding="utf-8")

    def document(self, path: Path, text: str, is_notebook: bool = False) -> Document:
        self.show(text)
        if not is_notebook:
            return Document.from_text(path, text)
        cells = tuple(Cell(*cell) for cell in enumerate(text.split("\n\n\n")))
        return Document(path, cells, is_notebook=True)


def chunker(turn: Round) -> None:
    """Warm chunks equal cold ones, every node has a place, and Python agrees on what is valid."""
    path, original = turn.sample()
    parser, text, is_notebook = Parser(path), original, turn.random.random() < 0.3
    for _ in range(20):
        text = damage(text if turn.random.random() < 0.6 else original, turn.random)
        document = turn.document(path, text, is_notebook)
        seen = set(parser.parse(document).all_chunks())
        warm = parser.parse(document)
        _require(_outline(warm) == _outline(Parser(path).parse(document)), "warm differs from cold")
        if not is_notebook and python_accepts(text):
            _require(not warm.syntax_errors(), "valid code is refused")
        for chunk in seen:
            if chunk.problems:
                for node in (node for statement in chunk.statements for node in walk(statement)):
                    site = Site(chunk, node)
                    _require(site.location.span.line >= site.statement_location.span.line, "place")


def notebook_reader(turn: Round) -> None:
    """Any bytes are read or refused, and what is written back is read again as it was meant."""
    _, text = turn.sample(MAX_TYPED_BYTES)
    cells = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": part.splitlines(True)}
        for part in text.split("\n\n")
    ]
    content = {"cells": cells, "metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4}
    text = damage(json.dumps(content, indent=turn.random.choice([None, 1])), turn.random)
    data = text.encode(errors="surrogatepass")
    data = damage_bytes(data, turn.random) if turn.random.random() < 0.3 else data
    turn.show(data)
    file = SourceFile.from_bytes(ROOT / "fuzzed.ipynb", data)
    changed = replace(
        file.document,
        cells=tuple(
            Cell(cell.index, cell.text and damage(cell.text, turn.random))
            for cell in file.document.cells
        ),
    )
    again = SourceFile.from_bytes(changed.path, file.encode(changed))
    _require(again.document == changed, "the written notebook differs")


def traceback_reader(turn: Round) -> None:
    text = TRACEBACK
    for _ in range(20):
        text = turn.random.choice([damage, confuse])(text, turn.random)
        turn.show(text)
        explain_error(read_traceback(text))


def analysis(turn: Round) -> None:
    """No internal error, every fix parses, and warm findings equal cold ones."""
    path, text = turn.sample()
    session, is_notebook = _Session(turn), turn.random.random() < 0.15
    for _ in range(6):
        text = turn.random.choice([confuse, confuse, confuse, damage])(text, turn.random)
        document = turn.document(path, text, is_notebook)
        report = session.analyze(document)
        report.find_traced_functions()
        for fix in (fix for each in report.diagnostics for fix in each.build_fixes()):
            fixed = apply_edits(document, fix.edits).cells[0].text
            _require(python_accepts(fixed) or not python_accepts(text), "a fix breaks the syntax")
    session.compare_with_fresh_start(document)


def typing(turn: Round) -> None:
    """A whole file, key by key from empty, ends with the findings of a fresh start."""
    path, text = turn.sample(MAX_TYPED_BYTES)
    session = _Session(turn)
    for length in range(len(text) + 1):
        document = turn.document(path, text[:length])
        session.analyze(document)
    session.compare_with_fresh_start(document)


TARGETS = {
    target.__name__: target
    for target in (chunker, notebook_reader, traceback_reader, analysis, typing)
}


class _Session:
    def __init__(self, turn: Round) -> None:
        self._target = target_for(parse_release(turn.random.choice(["2.0", "2.15", "2.22"])))
        self._errors: list[str] = []
        self._analyzer = Analyzer(on_error=self._errors.append)

    def analyze(self, document: Document) -> Report:
        self._raise_errors()
        return self._analyzer.analyze(document, Settings(), self._target)

    def compare_with_fresh_start(self, document: Document) -> None:
        warm = self.analyze(document).diagnostics
        self._analyzer = Analyzer(on_error=self._errors.append)
        cold = self.analyze(document).diagnostics
        self._raise_errors()
        _require(warm == cold, "warm findings differ from cold ones")

    def _raise_errors(self) -> None:
        if self._errors:
            raise AssertionError(self._errors[0])


@cache
def _samples(max_bytes: int) -> list[list[Path]]:
    """The corpus is real code; the cases are where the rules have something to say."""
    corpus = [path for each in corpus_packages() for path in corpus_folder(each.name).rglob("*.py")]
    cases = [*(ROOT / "tests/cases").rglob("*.py"), *(ROOT / "tests/programs").rglob("*.py")]
    return [
        sorted(path for path in paths if 0 < path.stat().st_size <= max_bytes)
        for paths in (corpus, cases)
    ]


def _outline(parsed: ParsedFile) -> list[object]:
    return [
        (chunk.cell, chunk.line, chunk.piece, not chunk.parent) for chunk in parsed.all_chunks()
    ]


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)
