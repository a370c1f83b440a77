"""What an analysis gives to the editor and the command line."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from eagereye.source.positions import Location, TextEdit
from eagereye.source.severity import Severity


@dataclass(frozen=True, slots=True)
class Related:
    location: Location
    message: str


@dataclass(frozen=True, slots=True)
class BuiltFix:
    """Edits that do not overlap, against the analysed text. Some may be in other files."""

    title: str
    safe: bool
    edits: tuple[TextEdit, ...]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    rule: str
    severity: Severity
    message: str
    location: Location
    related: tuple[Related, ...]
    statement: Location
    """The simple statement that holds the finding, or the header of the compound one."""
    scope: str
    """The dotted name of the enclosing class and function; empty at the top level."""
    build_fixes: Callable[[], list[BuiltFix]] = field(compare=False, repr=False)
    """The preferred fix first. Call it on the analysis thread, before the text next changes."""


@dataclass(frozen=True, slots=True)
class TracedFunction:
    """A function that runs in a trace."""

    name: str
    location: Location
    """The name in its `def`."""
    traced_by: str
    """The way in, such as `Dataset.map`, `Model.fit` or `tf.function`."""
    chain: tuple[Related, ...]
    """From the way in to this function."""
    has_own_decorator: bool
    is_presumed: bool
    is_converted: bool


@dataclass(frozen=True, slots=True)
class Report:
    diagnostics: list[Diagnostic]
    """In order of position."""
    syntax_errors: list[Related]
    """Statements that were passed over because they do not parse."""
    unused_suppressions: list[Related]
    imported_paths: frozenset[Path]
    """The other files whose text the findings depend on."""
    find_traced_functions: Callable[[], list[TracedFunction]] = field(compare=False, repr=False)
    """Call it on the analysis thread, before the text next changes."""
