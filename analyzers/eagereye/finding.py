"""A finding as programs see it, in the Python API and in JSON. Positions start at 1."""

from dataclasses import dataclass
from pathlib import Path

from eagereye.report import BuiltFix, Diagnostic
from eagereye.source.positions import Location
from eagereye.source.severity import Severity


@dataclass(frozen=True, slots=True)
class RelatedLocation:
    """Another line that takes part in the mistake."""

    path: Path
    cell: int | None
    line: int
    column: int
    message: str


@dataclass(frozen=True, slots=True)
class Fix:
    """What `eagereye check --fix` would do. An unsafe fix needs `--unsafe-fixes` as well."""

    title: str
    safe: bool


@dataclass(frozen=True, slots=True)
class Finding:
    """Columns count code points, and `end_column` is exclusive. Lines count within a cell."""

    path: Path
    cell: int | None
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    related: tuple[RelatedLocation, ...]
    fix: Fix | None


def to_finding(diagnostic: Diagnostic, fix: BuiltFix | None) -> Finding:
    span = diagnostic.location.span
    return Finding(
        *_start_of(diagnostic.location),
        end_line=span.end_line + 1,
        end_column=span.end_column + 1,
        rule=diagnostic.rule,
        severity=diagnostic.severity,
        message=diagnostic.message,
        related=tuple(
            RelatedLocation(*_start_of(each.location), each.message) for each in diagnostic.related
        ),
        fix=Fix(fix.title, fix.safe) if fix else None,
    )


def _start_of(location: Location) -> tuple[Path, int | None, int, int]:
    cell = None if location.cell is None else location.cell + 1
    return location.path, cell, location.span.line + 1, location.span.column + 1
