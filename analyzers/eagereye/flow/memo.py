"""Results that are kept with what they read, and reused until one of those reads changes."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")
Key = tuple[Any, ...]
"""A function, followed by its arguments."""

_DEEPEST = 150


@dataclass(slots=True)
class _Entry:
    value: Any = None
    reads: dict[Key, Any] = field(default_factory=dict)
    checked: int = -1
    is_fleeting: bool = False
    """It looked at the outside world, or met a cycle, so it holds for one revision only."""


class Memo:
    """A recomputed result that comes out equal stops the change from spreading further."""

    def __init__(self, subject: object) -> None:
        self._subject = subject
        self._entries: dict[Key, _Entry] = {}
        self._active: dict[Key, _Entry] = {}
        self._current: _Entry | None = None
        self.revision = 0

    def get(self, query: Callable[..., T], *arguments: Hashable) -> T | None:
        """`query(subject, *arguments)`, or `None` if that is already being worked out."""
        key = (query, *arguments)
        value: T | None = self._value(key)
        if self._current is not None:
            self._current.reads[key] = value
        return value

    def observe_outside(self) -> None:
        """The running query reads something that can change without notice."""
        if self._current is not None:
            self._current.is_fleeting = True

    def _value(self, key: Key) -> Any:
        entry = self._entries.get(key)
        if entry is not None and entry.checked == self.revision:
            return entry.value
        if key in self._active or len(self._active) > _DEEPEST:
            self._mark_cycle(key)
            return None
        outer, fresh = self._current, _Entry()
        self._active[key] = fresh
        try:
            self._current = None
            if entry is None or entry.is_fleeting or not self._holds(entry) or fresh.is_fleeting:
                self._current = fresh
                fresh.value = key[0](self._subject, *key[1:])
                if entry is not None and entry.value == fresh.value:
                    fresh.value = entry.value
                entry = self._entries[key] = fresh
        finally:
            self._current = outer
            del self._active[key]
        entry.checked = self.revision
        return entry.value

    def _holds(self, entry: _Entry) -> bool:
        return all(self._value(key) is value for key, value in entry.reads.items())

    def _mark_cycle(self, head: Key) -> None:
        """What a cycle gives depends on where it was entered, so none of it may be kept."""
        for key, entry in reversed(self._active.items()):
            entry.is_fleeting = True
            if key == head:
                break

    def reachable(self, keys: Iterable[Key]) -> set[Key]:
        """`keys`, and all that they read."""
        found: set[Key] = set()
        waiting = list(keys)
        while waiting:
            key = waiting.pop()
            if key not in found and (entry := self._entries.get(key)):
                found.add(key)
                waiting.extend(entry.reads)
        return found

    def discard(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._entries.pop(key, None)

    def sweep(self, needed: Iterable[Key], age: int) -> None:
        """Drop what `needed` does not read and nothing has asked for in `age` revisions."""
        kept, oldest = self.reachable(needed), self.revision - age
        self._entries = {
            key: entry
            for key, entry in self._entries.items()
            if entry.checked >= oldest or key in kept
        }

    def arguments_of(self, query: Callable[..., object]) -> set[Key]:
        return {key[1:] for key in self._entries if key[0] is query}
