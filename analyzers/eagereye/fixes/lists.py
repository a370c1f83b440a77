"""Adding and removing arguments, parameters and imported names, in the layout of their list."""

import re
from collections.abc import Collection

import libcst as cst

from eagereye.fixes.draft import Draft, Rank
from eagereye.fixes.indentation import leading_space
from eagereye.syntax.nodes import children
from eagereye.syntax.sites import Site

_TO_COMMA = re.compile(r"(?:[\s\\]|\#.*)*+,")
_REST_OF_LINE = re.compile(r"[ \t]*(\#.*)?$", re.MULTILINE)
_ITEM = (Rank.ITEM, 0)


def items_of(owner: Site) -> list[Site]:
    node = owner.node
    if not isinstance(node, cst.FunctionDef):
        kinds = (cst.Arg, cst.ImportAlias)
        return [owner.at(child) for child in children(node) if isinstance(child, kinds)]
    items = children(node.params)
    if isinstance(slash := node.params.posonly_ind, cst.ParamSlash):
        items.insert(len(node.params.posonly_params), slash)
    return [owner.at(item) for item in items]


def edit(
    draft: Draft, owner: Site, removed: Collection[Site], added: list[tuple[int, str]]
) -> None:
    """Each of `added` is the index of the item that it goes before, and its code."""
    items = items_of(owner)
    ranges = [_range_of(draft, item) for item in items]
    kept = [index for index, item in enumerate(items) if item not in removed]
    if added and not kept:
        start, end = (ranges[0][0], ranges[-1][1]) if items else (_inside(draft, owner),) * 2
        draft.change(start, end, ", ".join(code for _, code in added), _ITEM)
        return
    for index, item in enumerate(items):
        if item in removed:
            _remove(draft, ranges, index, is_trailing=not kept or index > kept[-1], is_all=not kept)
    for position, code in added:
        earlier = [index for index in kept if index < position]
        if earlier:
            _add_after(draft, ranges[earlier[-1]], code)
        else:
            start = ranges[kept[0]][0]
            draft.change(start, start, f"{code}, ", _ITEM)


def _range_of(draft: Draft, item: Site) -> tuple[int, int]:
    start, _ = draft.range_of(item.location)
    if isinstance(item.node, cst.ParamStar | cst.ParamSlash):
        return start, start + 1
    last = children(item.node)[-1]  # An item's own range may lack its default, or have its comma.
    return start, draft.range_of(item.at(last).outer_location)[1]


def _inside(draft: Draft, owner: Site) -> int:
    """A place between the parentheses of an empty list."""
    if isinstance(owner.node, cst.FunctionDef):
        return draft.range_of(owner.at(owner.node.whitespace_before_params).location)[0]
    return draft.range_of(owner.location)[1] - 1


def _own_lines(draft: Draft, start: int, end: int) -> re.Match[str] | None:
    """The rest of the last line, if an item and its comma have their lines to themselves."""
    comma = _TO_COMMA.match(draft.text, end)
    is_first = not draft.text[draft.line_start(draft.line_at(start)) : start].strip()
    return _REST_OF_LINE.match(draft.text, comma.end()) if comma and is_first else None


def _add_after(draft: Draft, neighbour: tuple[int, int], code: str) -> None:
    start, end = neighbour
    if rest := _own_lines(draft, start, end):
        indentation = leading_space(draft.lines[draft.line_at(start)])
        draft.change(rest.end(), rest.end(), f"\n{indentation}{code},", _ITEM)
    else:
        draft.change(end, end, f", {code}", _ITEM)


def _remove(
    draft: Draft, ranges: list[tuple[int, int]], index: int, is_trailing: bool, is_all: bool
) -> None:
    start, end = ranges[index]
    comma = _TO_COMMA.match(draft.text, end)
    if rest := _own_lines(draft, start, end):
        line = draft.line_at(start)
        comment = [leading_space(draft.lines[line]) + rest.group(1)] if rest.group(1) else []
        draft.replace_lines(line, draft.line_at(rest.end()), comment)
    elif is_trailing and not is_all and "#" not in draft.text[ranges[index - 1][1] : start]:
        previous_start, previous_end = ranges[index - 1]
        own_lines = _own_lines(draft, previous_start, previous_end)
        draft.change(own_lines.end() if own_lines else previous_end, end, "")
    elif index + 1 < len(ranges) and "#" not in draft.text[end : ranges[index + 1][0]]:
        draft.change(start, ranges[index + 1][0], "")
    else:
        draft.change(start, comma.end() if comma else end, "")
