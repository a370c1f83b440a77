"""Moves garbage collection out of the way of keystrokes.

Left alone, Python collects in the middle of an analysis, and a full collection with many syntax
trees alive takes up to a second.
"""

import gc
import sys

_YOUNG_OBJECTS = 5_000
_YOUNG_COLLECTIONS = 5
_GROWTH_AT_REST = 1.05
_GROWTH_WHILE_TYPING = 1.25


class Collector:
    """Make it once everything is imported. Python then collects only in a very long analysis."""

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(500_000, _YOUNG_COLLECTIONS, 100)
        gc.enable()
        self._blocks_in_use = sys.getallocatedblocks()

    def between_keys(self) -> None:
        objects, young_collections, _ = gc.get_count()
        if objects < _YOUNG_OBJECTS:
            return
        if young_collections < _YOUNG_COLLECTIONS:
            gc.collect(0)
        else:
            gc.collect(1)
            self._collect_all_past(_GROWTH_WHILE_TYPING)

    def at_rest(self) -> None:
        self._collect_all_past(_GROWTH_AT_REST)

    def _collect_all_past(self, growth: float) -> None:
        if sys.getallocatedblocks() > self._blocks_in_use * growth:
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
