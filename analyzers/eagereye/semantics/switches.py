"""Calls that change how TensorFlow behaves for a whole program."""

import re
from enum import Enum


class Switch(Enum):
    """Each value is the pattern of a call that turns the switch on."""

    GRAPH_MODE = r"disable_eager_execution\(|disable_v2_behavior\("
    EAGER_FUNCTIONS = r"(?m)^[\w.]*run_functions_eagerly\((?!False)"
    EAGER_FIT = r"run_eagerly ?= ?True|run_functions_eagerly\((?!False)"
    IDENTITY_EQUALITY = r"disable_tensor_equality\("
    NUMPY_BEHAVIOUR = r"enable_numpy_behavior\("


_PATTERNS = [(switch, re.compile(switch.value)) for switch in Switch]


def switches_in(text: str) -> frozenset[Switch]:
    """The switches that code may turn on, wherever and however it reaches the call."""
    return frozenset(
        switch
        for switch, pattern in _PATTERNS
        for match in pattern.finditer(text)
        if "#" not in text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
    )
