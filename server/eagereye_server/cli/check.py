"""`eagereye check`."""

import argparse
import os
import sys
from pathlib import Path

from eagereye.baseline import Baseline, BaselineError
from eagereye.checking.checker import FileChecker, Fixing, Options
from eagereye.checking.discovery import discover
from eagereye.checking.results import FileResult
from eagereye.project import Projects
from eagereye.source.severity import Severity
from eagereye.syntax.stack import run_with_large_stack
from eagereye_server.cli.arguments import UsageError
from eagereye_server.cli.formats import print_findings
from eagereye_server.cli.formats.diff import print_diffs
from eagereye_server.cli.formats.summary import print_statistics, summarise
from eagereye_server.cli.inputs import overrides_from, print_problems
from eagereye_server.cli.passes import check_and_fix
from eagereye_server.cli.paths import display_path, shorten_paths
from eagereye_server.cli.terminal import Terminal, plural

DEFAULT_STDIN_NAME = "<stdin>"


def check(arguments: argparse.Namespace) -> int:
    stdout, stderr = Terminal(sys.stdout), Terminal(sys.stderr)
    options = _options_from(arguments)
    reads_stdin = _reads_stdin(arguments)
    # A damaged baseline is refused before anything is analysed or fixed.
    if options.baseline:
        _read_baseline(options.baseline)
    new_baseline = _baseline_to_write(arguments.write_baseline)

    if reads_stdin:
        results = _check_stdin(arguments, options, stdout)
    else:
        results = _check_paths(arguments, options, stderr)
    if new_baseline:
        _record(results, new_baseline, stderr)
    print_problems(results, stderr)

    # With `--fix`, stdin's fixed text has stdout to itself.
    is_filter = reads_stdin and options.fixing is Fixing.APPLY
    _print_report(results, arguments, options, stderr if is_filter else stdout, stderr)
    if any(result.errors for result in results):
        return 2
    items = (item for result in results for item in result.items)
    return int(any(item.severity is not Severity.INFORMATION for item in items))


def _options_from(arguments: argparse.Namespace) -> Options:
    if arguments.diff and arguments.write_baseline:
        raise UsageError("--diff writes nothing, so it cannot be used with --write-baseline")
    fixing = Fixing.PREVIEW if arguments.diff else Fixing.APPLY if arguments.fix else Fixing.NONE
    return Options(
        overrides=overrides_from(arguments),
        fixing=fixing,
        unsafe_fixes=arguments.unsafe_fixes,
        baseline=Path(os.path.abspath(arguments.baseline)) if arguments.baseline else None,
        uses_baselines=not arguments.write_baseline,
        unused_suppressions=arguments.unused_suppressions,
    )


def _reads_stdin(arguments: argparse.Namespace) -> bool:
    if "-" not in arguments.paths and not arguments.stdin_filename:
        return False
    if arguments.paths not in ([], ["-"]):
        raise UsageError("stdin cannot be checked together with paths")
    return True


def _check_paths(
    arguments: argparse.Namespace, options: Options, stderr: Terminal
) -> list[FileResult]:
    projects = Projects(options.overrides)
    found = discover(arguments.paths or ["."], projects, force_exclude=arguments.force_exclude)
    if not (found.files or found.failures or arguments.force_exclude):
        stderr.warning("no Python files or notebooks were found")
    return found.failures + check_and_fix(found.files, options, stderr)


def _check_stdin(
    arguments: argparse.Namespace, options: Options, stdout: Terminal
) -> list[FileResult]:
    path = Path(os.path.abspath(arguments.stdin_filename or DEFAULT_STDIN_NAME))
    data = sys.stdin.buffer.read()
    settings = Projects(options.overrides).settings_in(path.parent).settings
    if arguments.force_exclude and settings.excludes(path):
        result = FileResult(path)
    else:
        result = run_with_large_stack(lambda: FileChecker(options).check(path, data))
    if options.fixing is Fixing.APPLY:
        # Even after a failure: an editor replaces its buffer with what we print.
        stdout.write_bytes(result.rewrite.new_data if result.rewrite else data)
        result.fixed = result.rewrite.count if result.rewrite else 0
    return [result]


def _read_baseline(path: Path, advice: str = "") -> Baseline:
    try:
        return Baseline.read(path)
    except BaselineError as error:
        raise UsageError(shorten_paths(str(error)) + advice) from None


def _baseline_to_write(name: str | None) -> Baseline | None:
    """Starts from the existing one, so that checking a few files keeps the others' entries."""
    if not name:
        return None
    path = Path(os.path.abspath(name))
    if path.is_file() and path.stat().st_size:
        return _read_baseline(path, advice="; it was not overwritten")
    return Baseline(path)


def _record(results: list[FileResult], baseline: Baseline, stderr: Terminal) -> None:
    analysed = [result for result in results if result.is_analysed]
    for result in analysed:
        baseline.record(result.path, [item.entry for item in result.items if item.entry])
    try:
        baseline.write()
    except BaselineError as error:
        results.append(FileResult(baseline.path, errors=[str(error)]))
        return
    for result in analysed:
        result.baselined = sum(item.entry is not None for item in result.items)
        result.items = [item for item in result.items if item.entry is None]
    recorded = plural(sum(result.baselined for result in analysed), "finding")
    stderr.print(stderr.paint(f"Recorded {recorded} in {display_path(baseline.path)}."))


def _print_report(
    results: list[FileResult],
    arguments: argparse.Namespace,
    options: Options,
    output: Terminal,
    stderr: Terminal,
) -> None:
    """Only the `full` format has its summary on stdout: the others are read by programs."""
    is_for_people = arguments.output_format in ("full", "concise")
    shows_diff = options.fixing is Fixing.PREVIEW
    if shows_diff:
        print_diffs(results, output)
    elif not (arguments.statistics and is_for_people):
        print_findings(arguments.output_format, results, output)
    if arguments.statistics:
        print_statistics(results, output if is_for_people and not shows_diff else stderr)
    ends_output = arguments.output_format == "full" and not shows_diff
    (output if ends_output else stderr).print(*summarise(results, options))
