"""Check the corpus, and print every finding, the counts by rule and the time taken."""

import argparse
import gc
import sys
from collections import Counter

from eagereye.source.severity import Severity
from eagereye_server.cli import GC_THRESHOLDS
from scripts.corpus import Result, check_package, packages_named, read_reasons, write_reasons
from scripts.devcache import corpus_folder


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.check_corpus", description=__doc__)
    parser.add_argument("packages", nargs="*", help="default: all of them")
    parser.add_argument(
        "--update",
        action="store_true",
        help="rewrite tests/corpus/findings.tsv; a new row is left without a reason",
    )
    options = parser.parse_args()
    gc.set_threshold(*GC_THRESHOLDS)
    reasons = read_reasons()
    results: dict[str, Result] = {}
    for package in packages_named(options.packages, parser):
        result = results[package.name] = check_package(package)
        for entry, diagnostic in result.findings:
            is_new = entry in result.entries and entry not in reasons
            print(
                f"{corpus_folder(package.name) / entry.path}:{entry.line}: {'NEW ' * is_new}"
                f"{diagnostic.severity}[{entry.rule}] {diagnostic.message}"
            )
        for problem in result.problems:
            print(f"PROBLEM in {package.name}: {problem}")
        sys.stdout.flush()
    print_totals(results)
    if options.update:
        others = {entry: why for entry, why in reasons.items() if entry.package not in results}
        found = [entry for result in results.values() for entry in result.entries]
        write_reasons(others | {entry: reasons.get(entry, "") for entry in found})
    return 1 if any(result.problems for result in results.values()) else 0


def print_totals(results: dict[str, Result]) -> None:
    total = Result(
        sum(each.files for each in results.values()),
        sum(each.lines for each in results.values()),
        sum(each.cpu_seconds for each in results.values()),
        [finding for each in results.values() for finding in each.findings],
    )
    headings = "".join(f"{severity:>13}" for severity in Severity)
    print(f"\n{'rule':30}{headings}")
    for rule in sorted({entry.rule for entry, _ in total.findings}):
        print(f"{rule:30}{_counts(total, rule)}")
    print(f"\n{'package':30}{headings}{'files':>8}{'lines':>9}{'CPU s':>8}")
    for name, each in (results | {"total": total}).items():
        print(f"{name:30}{_counts(each)}{each.files:8}{each.lines:9}{each.cpu_seconds:8.1f}")
    rate = len(total.entries) * 10_000 / max(total.lines, 1)
    print(f"\n{rate:.2f} errors and warnings in 10,000 lines")


def _counts(result: Result, rule: str | None = None) -> str:
    counts = Counter(each.severity for _, each in result.findings if rule in (None, each.rule))
    return "".join(f"{counts[severity]:13}" for severity in Severity)


if __name__ == "__main__":
    sys.exit(main())
