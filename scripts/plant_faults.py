"""Plant one fault at a time in the corpus, and print each miss and the share that is found.

A fault is found when a fitting rule has more to say about its function than it had before.
"""

import argparse
import gc
import sys
from collections import Counter
from functools import cache, partial
from pathlib import Path

from eagereye.report import Diagnostic
from eagereye.source.document import Document
from eagereye.syntax.stack import run_with_large_stack
from eagereye_server.cli import GC_THRESHOLDS
from scripts.corpus import Checker, packages_named
from scripts.devcache import CorpusPackage
from scripts.planting.choice import choose_faults
from scripts.planting.fault import Fault

SHARE_TO_FIND = 0.85


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.plant_faults", description=__doc__)
    parser.add_argument("packages", nargs="*", help="default: all of them")
    parser.add_argument("--kind", default="", help="only the kinds whose name has these words")
    parser.add_argument("--per-kind", type=int, default=30, metavar="N", help="default: 30")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    gc.set_threshold(*GC_THRESHOLDS)
    packages = packages_named(options.packages, parser)

    planted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for package, faults in choose_faults(packages, options.per_kind, options.seed).items():
        faults = [fault for fault in faults if options.kind in fault.kind]
        planted.update(fault.kind for fault in faults)
        found.update(fault.kind for fault in run_with_large_stack(partial(hunt, package, faults)))
    if not planted:
        parser.error("there is no place for such a fault")

    print(f"\n{'kind':32}{'found':>7}{'planted':>9}")
    rows = [(kind, found[kind], planted[kind]) for kind in sorted(planted)]
    for kind, hits, count in [*rows, ("total", found.total(), planted.total())]:
        print(f"{kind:32}{hits:7}{count:9}{hits / count:8.1%}")
    return 0 if found.total() >= SHARE_TO_FIND * planted.total() else 1


def hunt(package: CorpusPackage, faults: list[Fault]) -> list[Fault]:
    """The faults that are found. The others are printed."""
    checker = Checker(package)

    @cache
    def check(path: Path, text: str) -> list[Diagnostic]:
        return checker.check(Document.from_text(path, text)).diagnostics

    found = []
    for fault in faults:
        path = fault.module.path
        before = _within(fault.original_lines, check(path, fault.module.text))
        new = _within(fault.lines, check(path, fault.text)) - before
        if new.keys() & set(fault.rules):
            found.append(fault)
        else:
            node, text = fault.changes[0]
            instead = f"; found {', '.join(new)} instead" if new else ""
            print(f"{path}:{node.lineno}: missed in {fault.function.name}: {fault.kind}{instead}")
            print(*(f"    {line.strip()}" for line in text.split("\n")), sep="\n", flush=True)
    for error in checker.internal_errors:
        print(f"PROBLEM in {package.name}: {error}")
    return found


def _within(lines: range, diagnostics: list[Diagnostic]) -> Counter[str]:
    return Counter(each.rule for each in diagnostics if each.location.span.line + 1 in lines)


if __name__ == "__main__":
    sys.exit(main())
