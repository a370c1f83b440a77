"""The time from a key to the diagnostics for that version."""

import ast
import math
import shutil
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from scripts.benchmark import typist
from scripts.benchmark.connection import Connection
from scripts.benchmark.run import Row, Run, milliseconds
from scripts.benchmark.tools import server_command
from scripts.benchmark.typist import Place
from scripts.devcache import corpus_folder

_NAMES = ("total", "energy", "norm")
_PAUSE_SECONDS = 0.02
_SECONDS_FOR_PYRIGHT = 4
_FEWEST_KEYS = 5

_Times = dict[str, list[float]]


class _Caret(NamedTuple):
    uri: str
    places: Sequence[Place]
    notebook: str | None = None
    importers: tuple[str, ...] = ()
    """Open files whose new diagnostics are waited for too."""


def in_empty_file(run: Run) -> list[Row]:
    path = run.scratch / "empty.py"
    path.write_text("import tensorflow as tf\n")
    times = _type_into(run, run.scratch, path, [Place(1, 0)])
    return [_row("Key in a file of one line, median", times, statistics.median, None)]


def in_method(run: Run) -> list[Row]:
    root = corpus_folder("alibi-detect")
    path = root / "alibi_detect/models/tensorflow/pixelcnn.py"
    return _method_rows(run, root, path, limit=1)


def in_large_file(run: Run) -> list[Row]:
    """The corpus has no file this long, so two of its longest are joined."""
    root = corpus_folder("tf-models-official")
    shutil.copytree(root / "official", run.scratch / "official")
    parts = ["official/vision/modeling/layers/nn_blocks.py", "official/vision/ops/augment.py"]
    path = run.scratch / "official/vision/joined.py"
    path.write_bytes(b"\n".join((root / part).read_bytes() for part in parts))
    return _method_rows(run, run.scratch, path, limit=0.5)


def at_top_level(run: Run) -> list[Row]:
    root = corpus_folder("tf-models-official")
    path = root / "official/legacy/bert/run_classifier.py"
    place = typist.middle_of_top_level(path.read_text(encoding="utf-8"))
    measure = f"Key at the top level of a script, {_length(path)}, median"
    return [_row(measure, _type_into(run, root, path, [place]), statistics.median, 1)]


def in_notebook(run: Run) -> list[Row]:
    """Each cell is a top-level statement of a corpus script. Pyright has no notebook sync."""
    root = corpus_folder("tf-models-official")
    scripts = ["run_classifier.py", "run_pretraining.py", "run_squad_helper.py"]
    sources = [(root / "official/legacy/bert" / name).read_text("utf-8") for name in scripts]
    texts = [ast.unparse(node) + "\n" for source in sources for node in ast.parse(source).body]
    texts = texts[:100]
    path = run.scratch / "notebook.ipynb"
    uris = [f"vscode-notebook-cell:{path}#cell{index}" for index in range(len(texts))]

    def prepare(connection: Connection) -> _Caret:
        cells = [{"kind": 2, "document": uri} for uri in uris]
        notebook = {"uri": path.as_uri(), "notebookType": "jupyter-notebook", "version": 1}
        documents = list(map(connection.new_document, uris, texts))
        connection.notify(
            "notebookDocument/didOpen",
            {"notebookDocument": notebook | {"cells": cells}, "cellTextDocuments": documents},
        )
        connection.wait_for_diagnostics(uris[len(uris) // 2])
        return _Caret(uris[len(uris) // 2], [Place(0, 0)], path.as_uri())

    rivals = [tool for tool in run.rivals if tool != "Pyright"]
    times = _time_each(run, rivals, run.scratch, prepare)
    return [_row(f"Key in a notebook of {len(texts)} cells, median", times, statistics.median, 1)]


def in_imported_helper(run: Run) -> list[Row]:
    root = corpus_folder("tf-agents")
    helper = root / "tf_agents/networks/network.py"
    importers = [
        path
        for path in sorted(helper.parent.glob("*_network.py"))
        if "from tf_agents.networks import network\n" in path.read_text(encoding="utf-8")
    ][:10]
    places = typist.middles_of_methods(helper.read_text(encoding="utf-8"))

    def prepare(connection: Connection) -> _Caret:
        for path in importers:
            connection.open(path)
        return _Caret(connection.open(helper), places)

    def prepare_to_wait_for_all(connection: Connection) -> _Caret:
        return prepare(connection)._replace(importers=tuple(map(Path.as_uri, importers)))

    measure = f"Key in a helper that {len(importers)} open files import, median"
    until_all = _time_each(run, [], root, prepare_to_wait_for_all)
    return [
        _row(measure, _time_each(run, run.rivals, root, prepare), statistics.median, 1),
        _row("The same, until the importers are refreshed", until_all, statistics.median, None),
    ]


def _method_rows(run: Run, root: Path, path: Path, limit: float) -> list[Row]:
    times = _type_into(run, root, path, typist.middles_of_methods(path.read_text(encoding="utf-8")))
    median = _row(f"Key in a method, {_length(path)}, median", times, statistics.median, limit)
    slow = _row("The same, 95th percentile", times, _95th_percentile, 2 * limit)
    if "ty" in times:
        ratio = _95th_percentile(times["eagereye"]) / statistics.median(times["ty"])
        slow = slow._replace(measure=f"{slow.measure} (ratio to ty's median)", ratio=ratio)
    return [median, slow]


def _type_into(run: Run, root: Path, path: Path, places: Sequence[Place]) -> _Times:
    return _time_each(run, run.rivals, root, lambda server: _Caret(server.open(path), places))


def _time_each(
    run: Run, rivals: Sequence[str], root: Path, prepare: Callable[[Connection], _Caret]
) -> _Times:
    times = {}
    for tool in ("eagereye", *rivals):
        with Connection(server_command(tool), root) as connection:
            # At up to seconds a key, Pyright would take most of the run.
            seconds = _SECONDS_FOR_PYRIGHT if tool == "Pyright" else math.inf
            times[tool] = _type(run, connection, prepare(connection), seconds)
    return times


def _type(run: Run, connection: Connection, caret: _Caret, seconds: float) -> list[float]:
    """No text comes twice, so that no server can answer from a cache of earlier versions."""
    changes = [
        change
        for name, place in zip(_NAMES[: 1 if run.is_quick else None], cycle(caret.places))
        for change in typist.keys(place, typist.STATEMENT.replace("total", name))
    ]
    connection.pause(0.5)
    deadline = time.perf_counter() + seconds
    times = []
    for change in changes:
        start = time.perf_counter()
        connection.edit(caret.uri, change, caret.notebook)
        connection.wait_for_diagnostics(caret.uri, *caret.importers)
        times.append(time.perf_counter() - start)
        if start > deadline and len(times) >= _FEWEST_KEYS:
            break
        connection.pause(_PAUSE_SECONDS)
    return times


def _row(
    measure: str, times: _Times, summarise: Callable[[list[float]], float], limit: float | None
) -> Row:
    figures = {tool: summarise(each) for tool, each in times.items()}
    ours = figures.pop("eagereye")
    others = ", ".join(f"{tool} {milliseconds(figure)}" for tool, figure in figures.items())
    ratio = ours / figures["ty"] if "ty" in figures and limit else None
    return Row(measure, milliseconds(ours), others, ratio, limit)


def _95th_percentile(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def _length(path: Path) -> str:
    return f"{len(path.read_bytes().splitlines()):,} lines"
