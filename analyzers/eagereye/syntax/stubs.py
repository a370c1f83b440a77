"""Judging one logical line alone, and what stands in for it if it is broken."""

import ast
import keyword
import re
import warnings
from functools import lru_cache

import libcst as cst

_SURROUNDINGS = {
    "@": ("", "\ndef _(): pass"),
    "elif": ("if _: pass\n", ""),
    "else": ("if _: pass\n", ""),
    "try": ("", "\nfinally: pass"),
    "except": ("try: pass\n", ""),
    "finally": ("try: pass\n", ""),
}
_PLAIN_HEADERS = {
    "if": "if ...:",
    "elif": "elif ...:",
    "else": "else:",
    "while": "while ...:",
    "try": "try:",
    "except": "except ...:",
    "finally": "finally:",
    "match": "match ...:",
    "case": "case _ if ...:",
}
_TARGETS = re.compile(r"([\w.,*()\[\] \t]+?)(?::[^=\n]+|[-+*/%@&|^]|//|\*\*|<<|>>)?=(?!=)")
_LOOP_TARGETS = re.compile(r"for\b[\w,()\[\] \t]+?\bin\b")
_DEFINITION = re.compile(r"(?:async\s+)?(?:def|class)[\s\\]+([^\s\\(\[:]+)")
_PARAMETER = re.compile(r"[(,][\s*]*([^\W\d]\w*)")
_ALIAS = re.compile(r"\bas\s+([^\W\d]\w*)")
_PYTHON_2 = re.compile(
    r"""(?:.*:\s*)?(?:print|exec)(?:[ \t]+[\w'"]|['"])|raise\s+[\w.]+\s*,|.*\b\d+L\b|.*\bur['"]"""
    r"|[^#'\"]*(?:<>|`.+`|\b0\d+\b)"
)


def parse(source: str) -> cst.Module | None:
    try:
        return cst.parse_module(source)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # Besides syntax errors: failed validation of a node, unpaired surrogates, and panics
        # of the native parser, which do not derive from `Exception`.
        return None


def python_accepts(source: str) -> bool:
    """Several times faster than libcst, but knows only the running Python's syntax."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


@lru_cache(maxsize=512)
def is_valid(code: str, word: str, opens_block: bool, trust_python: bool = True) -> bool:
    """Whether a logical line, given without its indentation, could be part of a program."""
    before, after = _SURROUNDINGS.get(word, ("", ""))
    if opens_block:
        code += "\n  case _: pass" if word == "match" else "\n  pass"
        if word == "case":
            before = "match _:\n "
    elif word == "case" and is_one_line_case(code):
        return True
    source = f"{before}{code}{after}\n"
    return (trust_python and python_accepts(source)) or parse(source) is not None


def is_one_line_case(code: str) -> bool:
    """`case` is not reserved: `case = 1` is an assignment."""
    return parse(f"match _:\n {code}\n") is not None


def describe_problem(code: str) -> str:
    if _PYTHON_2.match(code[:200]):
        return "this is Python 2 syntax, and only Python 3 is analysed"
    return "invalid syntax"


def simple_stub(code: str, word: str) -> str:
    """A statement that binds the same names, to `...`, which stands for an unknown value."""
    if word == "@":
        return "@..."
    if word == "return":
        return "return ..."
    targets = _TARGETS.match(code[:200])
    stub = f"{targets.group(1)}= ..." if targets else "..."
    return stub if is_valid(stub, "", False) else "..."


def header_stub(code: str, word: str) -> str:
    """A header that opens the same kind of block, and binds the same names."""
    if word in ("def", "class"):
        defined = _DEFINITION.match(code)
        name = defined.group(1) if defined and _is_name(defined.group(1)) else "_"
        if word == "class":
            return f"class {name}(...):"
        parameters = dict.fromkeys(filter(_is_name, _PARAMETER.findall(code)))
        return f"def {name}({', '.join([*parameters, '*_rest', '**_options'])}):"
    if word == "with":
        items = [f"... as {name}" for name in _ALIAS.findall(code) if _is_name(name)]
        return f"with {', '.join(items) or '...'}:"
    if word == "for":
        targets = _LOOP_TARGETS.match(code[:200])
        stub = f"{targets.group()} ...:" if targets else ""
        return stub if stub and is_valid(stub, word, True) else "while ...:"
    return _PLAIN_HEADERS.get(word, "if ...:")


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)
