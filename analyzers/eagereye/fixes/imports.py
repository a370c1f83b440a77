"""How a file spells a dotted name, given its imports."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import libcst as cst

from eagereye.fixes.blocks import is_docstring
from eagereye.fixes.draft import Declined
from eagereye.syntax.chunks import Chunk, ChunkKind
from eagereye.syntax.comments import without_prose
from eagereye.syntax.names import bound_names, imported_name, target_names
from eagereye.syntax.nodes import children, dotted_name
from eagereye.syntax.sites import Site

_CONVENTIONAL = {"tensorflow": "tf", "numpy": "np"}
_IN_FRAGMENTS = {
    "tf": "tensorflow",
    "np": "numpy",
    "keras": "keras",
    "K": "tensorflow.keras.backend",
}
_IMPORT_LINE = re.compile(r"\b(?:from[ \t]+[\w.]+[ \t]+)?import\b.*|^[ \t]*[%!].*", re.MULTILINE)
_SAME_IN_VERSION_1 = re.compile(
    r"tensorflow\.(?:cast|shape|maximum|minimum|print|constant|convert_to_tensor|TensorArray"
    r"|unstack|stack|concat|gather|range|reduce_\w+|float\d+|int\d+|init_scope|timestamp|math"
    r"|GradientTape|function|keras|random\.(?:uniform|normal|shuffle))\b"
)


class Spelling(NamedTuple):
    text: str
    missing_import: str | None = None


def spell(site: Site, path: str, code: str) -> Spelling:
    """The way to write `path` at `site`, in a file whose text is `code`."""
    meanings = _meanings_at(site)
    code = _IMPORT_LINE.sub("", without_prose(code))
    for name, meaning in _IN_FRAGMENTS.items():
        if name not in meanings and re.search(rf"(?<![\w.]){name}\.\w", code):
            meanings[name] = meaning
    for equivalent in _equivalents(path):
        spellings = [
            name + equivalent[len(meaning) :]
            for name, meaning in meanings.items()
            if meaning and f"{equivalent}.".startswith(f"{meaning}.")
        ]
        if spellings:
            return Spelling(min(spellings, key=lambda each: (each.count("."), each)))
    package, dot, rest = path.partition(".")
    for name in (_CONVENTIONAL.get(package, package), package):
        if name not in meanings:
            return Spelling(name + dot + rest, import_statement(package, name))
    raise Declined(f"`{package}` means something else here")


def import_statement(path: str, name: str, as_module: bool = False) -> str:
    """The statement that binds `name` to `path`."""
    module, _, last = path.rpartition(".")
    if as_module or not module:
        return f"import {path}" if name == path else f"import {path} as {name}"
    return f"from {module} import {last}" + ("" if name == last else f" as {name}")


def place_for_import(site: Site) -> tuple[Site, bool]:
    """A top-level statement, and whether a new import goes after it rather than before."""
    chunks = site.chunk.owner.chunks
    own = site.chunk.parent or site.chunk
    earlier = chunks[: chunks.index(own)]
    for chunk in reversed(earlier):
        if chunk.text.startswith(("import ", "from ")):
            return _last_statement(chunk), True
    first = next(
        chunk
        for chunk in (*earlier, own)
        if chunk is own or (chunk.cell == own.cell and not chunk.text.startswith(("%", "!")))
    )
    if first is not own and is_docstring(_last_statement(first)):
        return _last_statement(first), True
    return Site(first, first.statements[0]), False


def _last_statement(chunk: Chunk) -> Site:
    node = chunk.statements[-1]
    return Site(chunk, node.body[-1] if isinstance(node, cst.SimpleStatementLine) else node)


def _equivalents(path: str) -> Iterator[str]:
    yield path
    if path.partition(".")[0] == "keras":
        yield from _equivalents(f"tensorflow.{path}")
    elif path.partition(".")[0] == "tensorflow":
        rest = path.removeprefix("tensorflow")
        yield f"tensorflow.compat.v2{rest}"
        if rest.startswith(".compat."):
            yield f"tensorflow.compat.v1{rest}"
        if _SAME_IN_VERSION_1.match(path):
            yield f"tensorflow.compat.v1{rest}"


def _meanings_at(site: Site) -> dict[str, str | None]:
    """What each bound name was imported as; `None` if it is anything else, or not yet imported."""
    scopes = [
        each.node
        for each in site.ancestors()
        if isinstance(each.node, cst.FunctionDef | cst.Lambda | cst.BaseComp)
    ]
    is_deferred = any(not isinstance(scope, cst.BaseComp) for scope in scopes)
    own = site.chunk.parent or site.chunk
    meanings: dict[str, str | None] = {}
    has_run = True
    for chunk in site.chunk.owner.chunks:
        has_run = has_run and (is_deferred or chunk is not own)
        is_visible = (has_run or chunk is own) and chunk.kind is ChunkKind.STATEMENT
        imports = dict(_imports(chunk.statements)) if is_visible and "import" in chunk.text else {}
        for name in chunk.bound_names:
            if has_run or name in imports:
                meanings[name] = imports.get(name)
            elif "import" not in chunk.text:
                meanings.setdefault(name, None)
    for scope in reversed(scopes):
        meanings.update(_local_meanings(scope))
    return meanings


def _local_meanings(scope: cst.FunctionDef | cst.Lambda | cst.BaseComp) -> dict[str, str | None]:
    if isinstance(scope, cst.BaseComp):
        return dict.fromkeys(target_names(scope.for_in.target))
    parameters = [each for each in children(scope.params) if isinstance(each, cst.Param)]
    meanings: dict[str, str | None] = {each.name.value: None for each in parameters}
    meanings.update(dict.fromkeys(bound_names([scope.body])))
    meanings.update(_imports([scope.body]))
    return meanings


def _imports(nodes: Iterable[cst.CSTNode]) -> Iterator[tuple[str, str]]:
    """Last to first, so that of `try` and `except` the first choice is what a `dict` keeps."""
    for node in reversed(list(nodes)):
        if isinstance(node, cst.Import):
            for alias in node.names:
                name = imported_name(alias)
                yield name, (dotted_name(alias.name) or "") if alias.asname else name
        elif isinstance(node, cst.ImportFrom) and not isinstance(node.names, cst.ImportStar):
            module = "." * len(node.relative) + (dotted_name(node.module) or "")
            for alias in node.names:
                original = dotted_name(alias.name)
                is_reexport = original in ("tf", "np")  # As in `from project.backend import tf`.
                meaning = _IN_FRAGMENTS[original] if original and is_reexport else None
                yield imported_name(alias), meaning or f"{module}.{original}"
        elif not isinstance(node, cst.FunctionDef | cst.ClassDef | cst.BaseExpression):
            yield from _imports(children(node))
