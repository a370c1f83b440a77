"""Count the Keras 2 tutorials that run on 2.22 after eagereye's fixes, and after tf_upgrade_v2."""

import subprocess
import tempfile
from pathlib import Path

from scripts import devcache
from tests.support.analysis import fixed
from tests.support.programs import TUTORIAL_FOLDER, TUTORIALS
from tests.support.real_tensorflow import run_program

RELEASE = "2.22"


def upgraded_by_tensorflow():
    tool = devcache.tensorflow_python(RELEASE).with_name("tf_upgrade_v2")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "upgraded")
        command = [tool, "--intree", TUTORIAL_FOLDER, "--outtree", output]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        return {name: (output / f"{name}.py").read_text(encoding="utf-8") for name in TUTORIALS}


def main():
    results = {
        "eagereye": {name: fixed(text, RELEASE) for name, text in TUTORIALS.items()},
        "tf_upgrade_v2": upgraded_by_tensorflow(),
    }
    for tool, programs in results.items():
        outcomes = {name: run_program(RELEASE, text) for name, text in programs.items()}
        print(f"{tool}: {sum(each.passed for each in outcomes.values())} of {len(programs)} run")
        for name, outcome in outcomes.items():
            if not outcome.passed:
                print(f"  {name}: {outcome.traceback.strip().splitlines()[-1][:100]}")


if __name__ == "__main__":
    main()
