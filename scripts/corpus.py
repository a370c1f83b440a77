"""Checking the corpus's packages, and the committed list of what is found in them."""

import argparse
import csv
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from eagereye.driver import Analyzer
from eagereye.report import Diagnostic, Report
from eagereye.source.document import Document, SourceError
from eagereye.source.files import read_document
from eagereye.source.release import parse_release, target_for
from eagereye.source.settings import Settings
from eagereye.source.severity import Severity
from eagereye.syntax.stack import run_with_large_stack
from scripts.devcache import ROOT, CorpusPackage, corpus_folder, corpus_packages

FINDINGS = ROOT / "tests/corpus/findings.tsv"


class Entry(NamedTuple):
    """An error or a warning, as the list has it."""

    package: str
    path: str
    line: int
    rule: str


class Checker:
    """One analyzer for one package, set to the release that the package is checked as."""

    def __init__(self, package: CorpusPackage) -> None:
        self.folder = corpus_folder(package.name)
        self.internal_errors: list[str] = []
        self._analyzer = Analyzer(on_error=self.internal_errors.append)
        self._target = target_for(parse_release(package.check_as))

    def check(self, document: Document) -> Report:
        """Call it on a large stack."""
        try:
            return self._analyzer.analyze(document, Settings(), self._target)
        finally:
            self._analyzer.close(document.path)

    def relative(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()


@dataclass
class Result:
    files: int = 0
    lines: int = 0
    cpu_seconds: float = 0
    findings: list[tuple[Entry, Diagnostic]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Internal errors, and working code that was refused or not understood."""

    @property
    def entries(self) -> list[Entry]:
        loud = (entry for entry, each in self.findings if each.severity != Severity.INFORMATION)
        return sorted(set(loud))


def check_package(package: CorpusPackage) -> Result:
    checker, result = Checker(package), Result()

    def check_file(path: Path) -> None:
        name = checker.relative(path)
        try:
            document = read_document(path)
            report = checker.check(document)
        except SourceError as error:
            result.problems.append(f"{name}: {error}")
            return
        result.files += 1
        result.lines += document.text_of(None).count("\n")
        result.problems += [f"{name}: {each.message}" for each in report.syntax_errors]
        result.findings += [
            (Entry(package.name, name, each.location.span.line + 1, each.rule), each)
            for each in report.diagnostics
        ]

    def check_files() -> None:
        for path in sorted(checker.folder.rglob("*.py")):
            check_file(path)

    start = time.process_time()
    run_with_large_stack(check_files)
    result.cpu_seconds = time.process_time() - start
    result.problems += checker.internal_errors
    return result


def read_reasons() -> dict[Entry, str]:
    with FINDINGS.open(encoding="utf-8", newline="") as table:
        rows = list(csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    return {Entry(package, path, int(line), rule): why for package, path, line, rule, why in rows}


def write_reasons(reasons: dict[Entry, str]) -> None:
    rows = [[*Entry._fields, "reason (model-labelled)"]]
    rows += [[*map(str, entry), reason] for entry, reason in sorted(reasons.items())]
    FINDINGS.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def packages_named(names: Iterable[str], parser: argparse.ArgumentParser) -> list[CorpusPackage]:
    """Every package if none is named."""
    known = {package.name: package for package in corpus_packages()}
    for name in names:
        if name not in known:
            parser.error(f"{name} is not one of {', '.join(known)}")
    return [known[name] for name in names or known]
