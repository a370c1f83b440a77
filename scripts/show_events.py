"""Print what the interpreter records for a file, root by root: the first step in writing a rule.

python -m scripts.show_events FILE [RELEASE]
"""

import sys
from pathlib import Path

from eagereye.flow.roots import roots_of
from eagereye.flow.workspace import Workspace, parsed
from eagereye.semantics.events import Event
from eagereye.semantics.kinds import Kind
from eagereye.semantics.values import NOT_CONSTANT, Value
from eagereye.source.release import parse_release, target_for
from eagereye.source.target import Target
from eagereye.syntax.stack import run_with_large_stack

_SINGLE_KINDS = {
    name.lower(): bit
    for name, bit in vars(Kind).items()
    if isinstance(bit, int) and name.isupper() and bit.bit_count() == 1
}


def describe_value(value: Value) -> str:
    if len(value.options) > 1:
        return " or ".join(map(describe_value, value.options))
    if value.constant is not NOT_CONSTANT:
        return repr(value.constant)
    kinds = [name for name, bit in _SINGLE_KINDS.items() if value.kinds & bit]
    details = [getattr(value, each, None) for each in ("api", "name", "dtype")]
    return f"{type(value).__name__}({' '.join([*kinds, *filter(None, details)])})"


def describe_event(event: Event) -> str:
    context = event.context
    mode = context.trace.way if context.trace else "eager" if context.is_eager else "?"
    marks = [mode, *["converted"] * context.is_converted, *["tape"] * len(context.tapes)]
    value = getattr(event, "result", None) or getattr(event, "value", None)
    return (
        f"{event.site.location.span.line + 1:4} {type(event).__name__} {event.name or ''}"
        f" `{event.site.text.partition(chr(10))[0][:50]}` [{' '.join(marks)}]"
        + (f" -> {describe_value(value)}" if value else "")
    )


def main() -> None:
    path = Path(sys.argv[1]).resolve()
    target = target_for(parse_release(sys.argv[2])) if len(sys.argv) > 2 else Target()
    workspace = Workspace()
    file = workspace.memo.get(parsed, path)
    if file is None:
        sys.exit(f"cannot read {path}")
    for query, *arguments in roots_of(file, target):
        print(f"== {arguments[1]}")
        for event in query(workspace, *arguments).events:
            print(describe_event(event))


if __name__ == "__main__":
    run_with_large_stack(main)
