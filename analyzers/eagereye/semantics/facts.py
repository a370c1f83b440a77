"""A read-only, ordered index of events, for rules that must look back or ahead."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import TypeVar, cast

from eagereye.semantics.callables import Member
from eagereye.semantics.events import Call, Event, Insertion, Load, Return, Store
from eagereye.semantics.kinds import Kind
from eagereye.semantics.objects import Container, Place, Stateful, leaves
from eagereye.semantics.switches import Switch
from eagereye.semantics.values import Value
from eagereye.source.target import Target

E = TypeVar("E", bound=Event)


def _reached_through(value: Value) -> Iterator[Value]:
    """What code that is given `value` gets hold of. With `tape.watch` it gets the tape."""
    yield from value.options
    for leaf in leaves(value):
        yield leaf
        if type(leaf) is Member and leaf.receiver.kinds & Kind.TAPE:
            yield leaf.receiver


class EventLog:
    """The events of one root, in order. Indexes are built on first use."""

    def __init__(self, events: list[Event], run: object, is_script: bool):
        self.events = events
        self.run = run
        self.is_script = is_script
        """It is the module's body, run from the top."""
        self._by_name: dict[type, dict[str | None, list[Event]]] = {}

    def of(self, kind: type[E], *names: str) -> Sequence[E]:
        """The events of one type, and of any of `names` if some are given."""
        events = self.by_type.get(kind, ())
        if names and events:
            index = self._by_name.get(kind) or self._index_names(kind)
            found = [index[name] for name in names if name in index]
            if len(found) == 1:
                return cast(Sequence[E], found[0])
            events = sorted(chain.from_iterable(found), key=attrgetter("time"))
        return cast(Sequence[E], events)

    def _index_names(self, kind: type) -> dict[str | None, list[Event]]:
        index = self._by_name[kind] = {}
        for event in self.by_type[kind]:
            index.setdefault(event.name, []).append(event)
        return index

    @cached_property
    def by_type(self) -> dict[type, list[Event]]:
        index: dict[type, list[Event]] = {}
        for event in self.events:
            index.setdefault(type(event), []).append(event)
        return index

    @cached_property
    def by_input(self) -> dict[Value, list[Event]]:
        index: dict[Value, list[Event]] = defaultdict(list)
        for event in self.events:
            for value in {part for each in event.inputs for part in _reached_through(each)}:
                index[value].append(event)
        return index


class Facts:
    """What happened in the root of the event being checked. `everywhere` looks beyond it."""

    def __init__(
        self,
        log: EventLog,
        path: Path,
        target: Target,
        switches: frozenset[Switch],
        all_logs: Callable[[], Sequence[EventLog]],
    ):
        self.log = log
        self.path = path
        """The file being checked. Events may stand in the files that it imports."""
        self.target = target
        self.switches = switches
        self._all_logs = all_logs

    def of(self, kind: type[E], *names: str) -> Sequence[E]:
        return self.log.of(kind, *names)

    def everywhere(self, kind: type[E], *names: str) -> list[E]:
        """Like `of`, over all the file's roots, whose times and objects are not comparable.

        A check that asks this is repeated on every edit, so ask it last.
        """
        return [event for log in self._all_logs() for event in log.of(kind, *names)]

    def between(self, start: int, end: int | None = None) -> Sequence[Event]:
        return self.log.events[start:end]

    def reads(self, place: Place) -> list[Load]:
        return [load for load in self.of(Load, place.name) if load.place.owner is place.owner]

    def writes(self, place: Place) -> list[Store]:
        return [store for store in self.of(Store, place.name) if store.place.owner is place.owner]

    def uses(self, value: Value) -> Sequence[Event]:
        """The events that take `value`, alone or in a container."""
        return self.log.by_input.get(value, ())

    def calls_on(self, receiver: Value, *methods: str) -> list[Call]:
        """Calls of a framework's methods on `receiver`, by their last name: `fit`, `__call__`."""
        return [
            event
            for event in self.uses(receiver)
            if isinstance(event, Call)
            and event.receiver is receiver
            and (not methods or (event.name or "").rpartition(".")[2] in methods)
        ]

    def consequences(self, value: Value) -> Iterator[Event]:
        """The events that take `value` or anything computed from it."""
        seen, waiting = {value}, [value]
        while waiting:
            for event in self.uses(waiting.pop()):
                yield event
                result = getattr(event, "result", None)
                if result is not None and result.step and result not in seen:
                    seen.add(result)
                    waiting.append(result)

    def has_seen_all_of(self, value: Value) -> bool:
        """Whether this root made the object, so that nothing was done to it before the root."""
        return isinstance(value, Stateful) and value.birth.run is self.log.run

    def escapes(self, value: Value, before: int | None = None) -> bool:
        """Whether code out of sight may get hold of `value`, earlier than `before` if given."""
        if isinstance(value, Stateful) and not self.has_seen_all_of(value):
            return True
        return any(
            self._lets_out(event)
            for event in self.uses(value)
            if before is None or event.time < before
        )

    def _lets_out(self, event: Event) -> bool:
        if isinstance(event, Call):
            return event.is_opaque
        if isinstance(event, Store):
            is_shared = event.place.is_attribute or event.is_declared
            return is_shared and not (
                self.log.is_script and self.has_seen_all_of(event.place.owner)
            )
        if isinstance(event, Insertion):
            holder = event.container
            return not (isinstance(holder, Container) and self.has_seen_all_of(holder))
        frame = event.context.frame
        is_last_word = frame is not None and frame.caller is None and not self.log.is_script
        return isinstance(event, Return) and is_last_word
