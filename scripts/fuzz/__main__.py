"""Fuzz for some minutes. Each distinct fault is saved with its input, seed and traceback."""

import argparse
import faulthandler
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from eagereye.source.document import SourceError
from eagereye.syntax.stack import run_with_large_stack
from scripts.fuzz.targets import TARGETS, Round

SLOW_SECONDS = 5
HANG_SECONDS = 120


class Fuzzer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.inputs: Counter[str] = Counter()
        self.seconds: dict[str, float] = {}
        self.faults: set[str] = set()

    def run(self, name: str, seed: int) -> None:
        current = self.folder / "current.input"
        started = last_input = time.process_time()

        def check_time() -> None:
            if time.process_time() - last_input > SLOW_SECONDS:
                raise TimeoutError(f"one input took over {SLOW_SECONDS} s")

        def show(content: str | bytes) -> None:
            nonlocal last_input
            check_time()
            self.inputs[name] += 1
            data = content if isinstance(content, bytes) else content.encode(errors="surrogatepass")
            current.write_bytes(data)
            (self.folder / "current.seed").write_text(f"{name} --seed {seed}\n")
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            last_input = time.process_time()

        try:
            with suppress(SourceError):  # A clear refusal is a right answer.
                TARGETS[name](Round(Random(seed), show))
            check_time()
        except Exception as error:
            self._record(f"{name}-{seed}", error, current.read_bytes())
        self.seconds[name] = self.seconds.get(name, 0) + time.process_time() - started

    def _record(self, label: str, error: Exception, data: bytes) -> None:
        details = "".join(traceback.format_exception(error))
        place = [line.strip() for line in details.splitlines() if line.startswith('  File "')][-1]
        fault = place if "\n" in str(error) else f"{place}: {error!r:.60}"
        if fault not in self.faults:
            self.faults.add(fault)
            (self.folder / f"{label}.input").write_bytes(data)
            (self.folder / f"{label}.txt").write_text(details, "utf-8", "backslashreplace")
            print(f"{label}: {fault}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("--minutes", type=float, default=20, help="0 runs one round; default: 20")
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    parser.add_argument("--output", type=Path, help="default: a new temporary folder")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"{unknown.pop()} is not one of {', '.join(TARGETS)}")
    fuzzer = Fuzzer(options.output or Path(tempfile.mkdtemp(prefix="eagereye-fuzz-")))
    fuzzer.folder.mkdir(parents=True, exist_ok=True)
    print(f"Faults go to {fuzzer.folder}; after a crash or a hang, see current.*", flush=True)
    faulthandler.enable()

    def fuzz() -> None:
        deadline, seed = time.monotonic() + 60 * options.minutes, options.seed
        while seed == options.seed or time.monotonic() < deadline:
            names = options.targets or TARGETS
            fuzzer.run(min(names, key=lambda name: fuzzer.seconds.get(name, 0)), seed)
            seed += 1

    run_with_large_stack(fuzz)
    faulthandler.cancel_dump_traceback_later()
    for name, seconds in fuzzer.seconds.items():
        print(f"{name}: {fuzzer.inputs[name]:,} inputs in {seconds:.0f} s of CPU time")
    print(f"{len(fuzzer.faults)} distinct faults")
    return 1 if fuzzer.faults else 0


if __name__ == "__main__":
    sys.exit(main())
