"""Puts users' names and paths into Markdown as text, never as links, images or HTML."""

import re

_CODE_SPAN = re.compile(r"(`[^`\n]+`)")
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#!$:@]")


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def code(text: str) -> str:
    text = " ".join(text.split())
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence, padding = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{padding}{text}{padding}{fence}"


def sentence(message: str) -> str:
    """A message keeps its names in backticks as code, and nothing else is markup."""
    if "``" in message:
        return _escape(message)
    parts = _CODE_SPAN.split(message)
    return "".join(part if index % 2 else _escape(part) for index, part in enumerate(parts))
