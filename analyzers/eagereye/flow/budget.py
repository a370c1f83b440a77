"""How much of the code beyond its own text a run may interpret.

A call that is not followed is opaque: what happens inside it is missed, and its result is guessed.
"""

from eagereye.semantics.context import Context, Frame

ROOT_STEPS = 600
SCRIPT_STATEMENT_STEPS = 6000
SCRIPT_STEPS = 30_000
_DEEPEST = 24
_CHEAP_STEPS = 25


class Budget:
    """A step is one statement or one call."""

    __slots__ = ("_costs", "_most_visits", "_visits", "limit", "steps")

    def __init__(self, is_script: bool) -> None:
        self.steps = 0
        self.limit = ROOT_STEPS
        self._most_visits = 4 if is_script else 1
        self._visits: dict[object, int] = {}
        self._costs: dict[object, int] = {}

    def renew(self, steps: int) -> None:
        self.limit = self.steps + steps

    @property
    def is_spent(self) -> bool:
        return self.steps >= self.limit

    @property
    def reach(self) -> int:
        """How deep calls are still followed. The shallow ones go on longest."""
        excess = self.steps - self.limit
        return _DEEPEST if excess < 0 else 3 if excess < ROOT_STEPS else 1

    def admits(self, frame: Frame, context: Context) -> bool:
        """A costly function is followed only a few times in the same circumstances."""
        key = _circumstances(frame, context)
        visits = self._visits[key] = self._visits.get(key, 0) + 1
        return visits <= self._most_visits or self._costs.get(key, 0) <= _CHEAP_STEPS

    def charge(self, frame: Frame, context: Context, since: int) -> None:
        self._costs[_circumstances(frame, context)] = self.steps - since


def _circumstances(frame: Frame, context: Context) -> object:
    function, trace = frame.function, context.trace
    way = trace and (trace.way, trace.is_presumed)
    return (
        function.node,
        function.closure,
        frame.callbacks,
        way,
        context.is_converted,
        context.tapes,
    )
