"""List the findings that are lost or gained when the cases are rewritten."""

import argparse
import gc
from collections import Counter

from eagereye_server.cli import GC_THRESHOLDS
from tests.rewriting.rewrites import REWRITES, change_of_meaning, rewritten_programs
from tests.rewriting.verdicts import analyse_program, gained_findings, keeps_its_findings
from tests.support.analysis import describe
from tests.support.cases import all_cases
from tests.support.real_tensorflow import RELEASES


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.rewriting", description=__doc__)
    parser.add_argument("words", nargs="*", help="take only the cases whose path has one of these")
    parser.add_argument("--rewrite", action="append", choices=REWRITES)
    parser.add_argument("--show", action="store_true", help="print each program that is listed")
    parser.add_argument(
        "--run", action="store_true", help="list changes of meaning on real TensorFlow instead"
    )
    options = parser.parse_args()
    gc.set_threshold(*GC_THRESHOLDS)
    cases = [case for case in all_cases() if any(w in str(case) for w in options.words or [""])]
    if options.run:
        cases = [case for case in cases if case.release in RELEASES]
    programs = rewritten_programs(cases, options.rewrite or REWRITES)

    listed = []
    for program in programs:
        if complaint := (change_of_meaning if options.run else complaint_about)(program):
            listed.append(program)
            print(f"{program}: {complaint}", flush=True)
            for name, text in program.files.items() if options.show else ():
                print(f"# {name}\n{text}")
    if options.run:
        print(f"{len(listed)} of {len(programs)} rewritten programs end differently")
    else:
        print_totals(programs, listed)


def complaint_about(program):
    try:
        analyses = analyse_program(program)
    except AssertionError as internal_error:
        return f"internal error: {internal_error}"
    if program.case.is_bad:
        return "" if keeps_its_findings(program, analyses) else "lost"
    gained = gained_findings(program, analyses)
    return f"gained {describe(gained)}" if gained else ""


def print_totals(programs, listed):
    failing = [program for program in programs if program.case.is_bad]
    lost = [program for program in listed if program.case.is_bad]
    for title, key in [("rule", lambda p: p.case.rule), ("rewrite", lambda p: p.rewrite)]:
        print(f"\nLost, by {title}:")
        totals = Counter(map(key, failing))
        for name, count in Counter(map(key, lost)).most_common():
            print(f"{count:5} of {totals[name]:<5} {name}")
    kept = len(failing) - len(lost)
    print(f"\n{kept} of {len(failing)} failing programs keep their findings", end=" ")
    print(f"({kept / max(len(failing), 1):.1%})")
    print(f"{len(listed) - len(lost)} of {len(programs) - len(failing)} correct programs gain one")


if __name__ == "__main__":
    main()
