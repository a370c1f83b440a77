"""How fast the server starts, and how much memory it holds after a long session."""

import itertools
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmark import typist
from scripts.benchmark.connection import Connection, Message
from scripts.benchmark.run import Row, Run, milliseconds, verdict
from scripts.benchmark.tools import server_command
from scripts.devcache import corpus_folder

_OPEN_FILES = 50
_MEMORY_LIMIT_MB = 300
_GROWTH_LIMIT = 1.05


def start(run: Run) -> list[Row]:
    root = corpus_folder("dm-sonnet")
    path = root / "sonnet/src/linear.py"
    ours, bare = [], []
    for _ in range(3 if run.is_quick else 7):
        began = time.perf_counter()
        with Connection(server_command("eagereye"), root) as connection:
            connection.open(path)
            ours.append(time.perf_counter() - began)
        began = time.perf_counter()
        # Leaving through `os._exit` keeps the interpreter's clean-up out of the yardstick.
        imports = "import os, pygls.lsp.server, libcst; os._exit(0)"
        subprocess.run([sys.executable, "-c", imports], check=True)
        bare.append(time.perf_counter() - began)
    figure, yardstick = statistics.median(ours), statistics.median(bare)
    others = f"import of pygls and libcst {milliseconds(yardstick)}"
    return [
        Row("Start to first diagnostics", milliseconds(figure), others, figure / yardstick, 1.5)
    ]


def memory(run: Run) -> list[Row]:
    root = corpus_folder("keras-cv")
    edits = 1_000 if run.is_quick else 10_000
    layers = sorted((root / "keras_cv/src/layers").rglob("*.py"))
    places = dict(itertools.islice(_with_a_method(layers), _OPEN_FILES))
    sizes = []
    with Connection(server_command("eagereye"), root) as connection:
        for path in places:
            connection.open(path)
        keys = _endless_typing(places)
        for _half in range(2):
            for uri, change in itertools.islice(keys, edits // 2):
                connection.edit(uri, change)
                connection.wait_for_diagnostics(uri)
            sizes.append(_resident_megabytes(connection.process.pid))
    halfway, final = sizes
    is_met = final < _MEMORY_LIMIT_MB and final <= halfway * _GROWTH_LIMIT
    return [
        Row(
            f"Memory with {len(places)} files open, after {edits:,} edits",
            f"{final:.0f} MB",
            f"{halfway:.0f} MB after {edits // 2:,}",
            final / halfway,
            target=f"< {_MEMORY_LIMIT_MB} MB and ≤ {_GROWTH_LIMIT}: {verdict(is_met)}",
        )
    ]


def _with_a_method(paths: list[Path]) -> Iterator[tuple[Path, typist.Place]]:
    for path in paths:
        if places := typist.middles_of_methods(path.read_text(encoding="utf-8")):
            yield path, places[0]


def _endless_typing(places: dict[Path, typist.Place]) -> Iterator[tuple[str, Message]]:
    for number, (path, place) in enumerate(itertools.cycle(places.items())):
        for change in typist.keys(place, f"v{number}_{typist.STATEMENT}"):
            yield path.as_uri(), change


def _resident_megabytes(process_id: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])) / 1024
