"""A seeded choice of faults that spreads over kinds and packages."""

import ast
import itertools
import random
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from scripts.devcache import CorpusPackage, corpus_folder
from scripts.planting import gradients, tracing
from scripts.planting.fault import Fault
from scripts.planting.sites import Module

# Tests provoke errors on purpose, and many of them run in TensorFlow 1's graph mode.
TEST_FILE = re.compile(r"(^|/)tests?/|_test\.py$")
WORTH_PARSING = re.compile(r"tf\.(function|GradientTape)|def (call|train_step)|\.(assign|map\()")


def choose_faults(
    packages: list[CorpusPackage], per_kind: int, seed: int
) -> dict[CorpusPackage, list[Fault]]:
    sites: dict[str, dict[CorpusPackage, list[Fault]]] = defaultdict(lambda: defaultdict(list))
    for package in packages:
        for module in _modules(corpus_folder(package.name)):
            for fault in faults_in(module):
                sites[fault.kind][package].append(fault)

    chosen: dict[CorpusPackage, list[Fault]] = {package: [] for package in packages}
    for kind, by_package in sites.items():
        generator = random.Random(f"{seed} {kind}")
        queues = [
            [(package, fault) for fault in generator.sample(faults, len(faults))]
            for package, faults in by_package.items()
        ]
        in_turn = (pair for turn in itertools.zip_longest(*queues) for pair in turn if pair)
        for package, fault in itertools.islice(in_turn, per_kind):
            chosen[package].append(fault)
    return chosen


def faults_in(module: Module) -> list[Fault]:
    planters = [*tracing.PLANTERS, *gradients.PLANTERS]
    return [fault for planter in planters for fault in planter(module)]


def _modules(folder: Path) -> Iterator[Module]:
    for path in sorted(folder.rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        if WORTH_PARSING.search(text) and not TEST_FILE.search(path.relative_to(folder).as_posix()):
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text)
            yield Module(path, text, tree)
