"""A model or a check that signs up for a name in another spelling would never run."""

import pytest

from eagereye.frameworks import outside, symbols
from eagereye.frameworks.models.instances import lineage_of, member_name
from eagereye.frameworks.models.registry import on_call, on_construct, on_enter, on_wrapped_call
from eagereye.rules import all_rules

SUBSCRIBERS = {
    "on_call": on_call.models,
    "on_construct": on_construct.models,
    "on_enter": on_enter.models,
    "rules": [
        name for rule in all_rules().values() for check in rule.checks for name in check.names
    ],
}


def path_of(name):
    return name.replace("tf.", "tensorflow.", 1) if name.startswith("tf.") else name


def is_canonical(name):
    if name.startswith("tf.contrib."):
        return True  # Only TensorFlow 1 has it, and the tables start at 2.0.
    if symbols.kind_of(name) is not None:
        return outside.is_framework(path_of(name)) and symbols.canonical(path_of(name)) == name
    owner, _, member = name.rpartition(".")
    if owner in on_wrapped_call.models:
        return True  # A wrapper has no public class, so it is named for what made it.
    is_member = member.startswith("__") or symbols.has_member(owner, member)
    is_class = symbols.kind_of(owner) is symbols.SymbolKind.CLASS
    return (
        is_class
        and is_member
        and is_canonical(owner)
        and member_name(lineage_of(owner), member) == name
    )


@pytest.mark.parametrize("names", SUBSCRIBERS.values(), ids=SUBSCRIBERS)
def test_every_framework_name_is_canonical(names):
    ours = sorted(
        {name for name in names if name.startswith(("tf.", "tensorflow.", "keras.", "tf_keras."))}
    )
    assert ours
    assert [name for name in ours if not is_canonical(name)] == []


@pytest.mark.parametrize(
    "name",
    [
        "tf.math.reduce_sum",
        "tf.keras.Model",
        "keras.Sequential.fit",
        "tf.data.Dataset.bach",
        "tf.nothing",
    ],
)
def test_other_spellings_are_told_apart(name):
    assert not is_canonical(name)
