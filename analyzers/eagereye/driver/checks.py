"""Running the rules on one root's events, and keeping the answers for as long as they hold."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eagereye.flow.memo import Key
from eagereye.flow.roots import roots_of
from eagereye.flow.workspace import Workspace, parsed, switches, uses_tensorflow
from eagereye.rules import all_rules
from eagereye.semantics.events import Event
from eagereye.semantics.facts import EventLog, Facts
from eagereye.semantics.findings import Check, Finding, Rule
from eagereye.source.target import Target


class Hit(NamedTuple):
    rule: Rule
    finding: Finding
    event: Event
    needs_trace: bool


@dataclass(eq=False)
class CheckedRoot:
    log: EventLog
    hits: list[Hit] = field(default_factory=list)
    postponed: list[tuple[Check, Event]] = field(default_factory=list)
    """Checks that look at the other roots, and so must be repeated after any edit."""
    errors: list[str] = field(default_factory=list)


@dataclass(eq=False)
class CheckedFile:
    keys: list[Key]
    logs: list[EventLog]
    hits: list[Hit]
    errors: list[str]


class _LooksBeyondRootError(Exception):
    pass


def _refuse_other_roots() -> Sequence[EventLog]:
    raise _LooksBeyondRootError


@cache
def _checks() -> dict[type, tuple[list[Check], dict[str | None, list[Check]]]]:
    """For each type of event, the checks for all of them and the checks by name."""
    table: dict[type, tuple[list[Check], dict[str | None, list[Check]]]] = {}
    for check in (check for rule in all_rules().values() for check in rule.checks):
        general, by_name = table.setdefault(check.event_type, ([], {}))
        for name in check.names:
            by_name.setdefault(name, []).append(check)
        if not check.names:
            general.append(check)
    return table


def _due_checks(log: EventLog, target: Target) -> Iterator[tuple[Check, Event]]:
    for event_type, (general, by_name) in _checks().items():
        anywhere = [check for check in general if not check.is_for_traced_code]
        for event in log.by_type.get(event_type, ()):
            is_traced = event.context.trace is not None and not target.is_1x
            for check in general if is_traced else anywhere:
                yield check, event
            for check in by_name.get(event.name, ()):
                if is_traced or not check.is_for_traced_code:
                    yield check, event


def _run(check: Check, event: Event, facts: Facts, hits: list[Hit], errors: list[str]) -> None:
    try:
        answer = check.function(event, facts)
        if answer is None:
            return
        findings = [answer] if isinstance(answer, Finding) else list(answer)
    except _LooksBeyondRootError:
        raise
    except Exception:
        errors.append(
            f"rule {check.rule.name} failed on {event.site.path}\n{traceback.format_exc()}"
        )
        return
    for finding in findings:
        needs_trace = (
            check.is_for_traced_code if finding.needs_trace is None else finding.needs_trace
        )
        hits.append(Hit(check.rule, finding, event, needs_trace))


def _facts(
    workspace: Workspace,
    target: Target,
    path: Path,
    log: EventLog,
    all_logs: Callable[[], Sequence[EventLog]],
) -> Facts:
    return Facts(log, path, target, workspace.memo.get(switches, path) or frozenset(), all_logs)


def checked_root(workspace: Workspace, target: Target, path: Path, root: Key) -> CheckedRoot:
    """A query for `Memo.get`."""
    try:
        log = root[0](workspace, *root[1:])
    except Exception:
        workspace.memo.observe_outside()
        problem = f"could not interpret a part of {path}\n{traceback.format_exc(-12)}"
        return CheckedRoot(EventLog([], None, False), errors=[problem])
    checked = CheckedRoot(log)
    facts = _facts(workspace, target, path, log, _refuse_other_roots)
    for check, event in _due_checks(log, target):
        try:
            _run(check, event, facts, checked.hits, checked.errors)
        except _LooksBeyondRootError:
            checked.postponed.append((check, event))
    return checked


def checked_file(workspace: Workspace, target: Target, path: Path) -> CheckedFile:
    """A query for `Memo.get`."""
    file = workspace.memo.get(parsed, path)
    roots = (
        list(roots_of(file, target)) if file and workspace.memo.get(uses_tensorflow, path) else []
    )
    results = [
        each for root in roots if (each := workspace.memo.get(checked_root, target, path, root))
    ]
    keys = [(checked_root, target, path, root) for root in roots]
    checked = CheckedFile(keys, [each.log for each in results], [], [])
    for result in results:
        checked.hits += result.hits
        checked.errors += result.errors
        if result.postponed:
            facts = _facts(workspace, target, path, result.log, lambda: checked.logs)
            for check, event in result.postponed:
                _run(check, event, facts, checked.hits, checked.errors)
    return checked
