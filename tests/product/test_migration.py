"""Moving Keras 2 programs and TensorFlow 1 scripts to the newest release."""

import shutil

import pytest

from scripts import devcache
from tests.support.analysis import analyse, fixed
from tests.support.real_tensorflow import run_program

PROGRAMS = sorted((devcache.ROOT / "tests/programs/migration").glob("*.py"))
MIGRATE = ("check", "--tensorflow-version", "2.22", "--fix", "--unsafe-fixes")
LEFT_TO_DO = {"variational_autoencoder": ("`add_loss` does not take a symbolic tensor", "add_loss")}
"""For a program that still fails: what the finding says, and what the traceback does."""

VERSION_1_SCRIPT = "\n".join(
    [
        "import tensorflow as tf",
        *(f"x{number} = tf.placeholder(tf.float32, [])" for number in range(50)),
        "loss = tf.log(tf.get_variable('w', initializer=2.0) * x0 + x49)",
        "step = tf.train.AdamOptimizer(0.1).minimize(loss)",
        "with tf.Session() as session:",
        "    session.run(tf.global_variables_initializer())",
        "    session.run([step, tf.gradients(loss, x0)], {x0: 1.0, x49: 1.0})",
        "",
    ]
)


@pytest.mark.tensorflow
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_keras_2_program_runs_once_migrated_or_is_told_why_not(program, workspace):
    text = program.read_text()
    assert run_program("2.15", text).passed
    assert not run_program("2.22", text).passed
    workspace.write("train.py", text)
    run = workspace.run(*MIGRATE, "train.py")
    outcome = run_program("2.22", workspace.read("train.py"))
    if program.stem in LEFT_TO_DO:
        finding, failure = LEFT_TO_DO[program.stem]
        assert finding in run.stdout
        assert failure in outcome.traceback
    else:
        assert (run.code, outcome.traceback) == (0, "")


def test_fifty_placeholders_are_one_finding_and_one_fix():
    analysis = analyse(VERSION_1_SCRIPT)
    assert [line for line, _ in analysis.findings] == [2, 52, 52, 53, 54, 55]
    assert "is used 50 times" in analysis.diagnostics[0].message
    assert fixed(VERSION_1_SCRIPT) == VERSION_1_SCRIPT.replace(
        "import tensorflow as tf", "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()"
    )


@pytest.mark.tensorflow
@pytest.mark.parametrize("release", ["2.22", "2.15"])
def test_a_moved_script_runs(release):
    assert run_program(release, fixed(VERSION_1_SCRIPT, release)).traceback == ""


def test_a_version_1_script_is_left_alone_on_version_1():
    assert analyse(VERSION_1_SCRIPT, "1.15").findings == []


def test_a_keras_script_that_only_configures_a_session_is_not_moved():
    text = "import tensorflow as tf\nsession = tf.Session()\n"
    assert fixed(text) == text.replace("tf.Session", "tf.compat.v1.Session")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [each.name for each in devcache.corpus_packages() if each.check_as == "2.15"]
)
def test_migrating_a_real_package_parses_and_settles(name, workspace):
    folder = workspace.folder / name
    shutil.copytree(devcache.corpus_folder(name), folder)

    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*.py")}

    before = contents()
    run = workspace.run(*MIGRATE, "--output-format", "concise", name)
    assert run.code != 2, run.stderr
    assert "withheld" not in run.stderr
    after = contents()
    changed = [path for path in after if after[path] != before[path]]
    for path in changed:
        compile(after[path], path, "exec")
    if changed:
        workspace.run(*MIGRATE, *map(str, changed))
    assert contents() == after
