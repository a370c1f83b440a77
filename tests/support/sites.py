"""Parsed text, and sites in it found by their source."""

from pathlib import Path

import libcst as cst

from eagereye.source.document import Cell, Document
from eagereye.syntax.nodes import walk
from eagereye.syntax.parser import Parser
from eagereye.syntax.sites import Site

PATH = Path("/project/train.py").absolute()


def script(text):
    return Document.from_text(PATH, text)


def notebook(*cells):
    return Document(PATH, tuple(Cell(*cell) for cell in enumerate(cells)), is_notebook=True)


def parse(source):
    return Parser(PATH).parse(script(source) if isinstance(source, str) else source)


def all_sites(parsed):
    return [
        Site(chunk, node)
        for chunk in parsed.all_chunks()
        for statement in chunk.statements
        for node in walk(statement)
    ]


def find(parsed, text):
    """The first expression with this text, or else the first statement that starts with it."""
    sites = all_sites(parsed)
    for site in sites:
        if isinstance(site.node, cst.BaseExpression) and site.text == text:
            return site
    statements = cst.BaseSmallStatement | cst.BaseCompoundStatement
    return next(s for s in sites if isinstance(s.node, statements) and s.text.startswith(text))
