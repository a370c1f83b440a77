"""Values and findings cross the borders of a project's modules."""

import pytest

from eagereye.semantics.kinds import Kind
from eagereye.source.document import Document
from tests.flow.probes import probed_values
from tests.flow.session import Session
from tests.support.analysis import analyse, analyse_files

MAKER = "import tensorflow as tf\ndef make(): return tf.Variable(1.0)\n"
PROJECT = {"pyproject.toml": ""}
PACKAGE = {"pkg/__init__.py": "", "pkg/state.py": MAKER}

# The script's name, its text, and the other files.
LAYOUTS = {
    "beside the script": ("train.py", "import state\nprobe(state.make())", {"state.py": MAKER}),
    "absolute": ("train.py", "import pkg.state\nprobe(pkg.state.make())", PACKAGE),
    "renamed": ("train.py", "from pkg import state as s\nprobe(s.make())", PACKAGE),
    "absolute within a package": (
        "pkg/train.py",
        "from pkg.state import make\nprobe(make())",
        PACKAGE,
    ),
    "relative": ("pkg/train.py", "from . import state\nprobe(state.make())", PACKAGE),
    "two levels up": (
        "pkg/run/train.py",
        "from ..state import make\nprobe(make())",
        PACKAGE | {"pkg/run/__init__.py": ""},
    ),
    "star": ("train.py", "from state import *\nprobe(make())", {"state.py": MAKER}),
    "re-exported by a package": (
        "train.py",
        "from pkg import make\nprobe(make())",
        PACKAGE | {"pkg/__init__.py": "from .state import make"},
    ),
    "inside a function": (
        "train.py",
        "def run():\n    from state import make\n    probe(make())\nrun()",
        {"state.py": MAKER},
    ),
    "from the project's root": (
        "scripts/train.py",
        "from pkg.state import make\nprobe(make())",
        PROJECT | PACKAGE,
    ),
    "src layout": (
        "tests/train.py",
        "from pkg.state import make\nprobe(make())",
        PROJECT | {f"src/{name}": text for name, text in PACKAGE.items()},
    ),
    "namespace package": (
        "train.py",
        "from space.inner import state\nprobe(state.make())",
        {"space/inner/state.py": MAKER},
    ),
    "sys.path.append": (
        "run/train.py",
        "import os, sys\n"
        "sys.path.append(os.path.join(os.path.dirname(__file__), '..', 'lib'))\n"
        "from state import make\n"
        "probe(make())",
        {"lib/state.py": MAKER},
    ),
    "tf re-exported": (
        "train.py",
        "from backend import flow\nprobe(flow.Variable(1.0))",
        {"backend.py": "import tensorflow.compat.v2 as flow"},
    ),
    "tf bound in a try": (
        "train.py",
        "from backend import flow\nprobe(flow.Variable(1.0))",
        {
            "backend.py": (
                "try:\n    import tensorflow as flow\nexcept ImportError:\n    flow = None\n"
            )
        },
    ),
    "module variable": (
        "train.py",
        "from state import w\nprobe(w)",
        {"state.py": MAKER + "w = make()"},
    ),
    "base class": (
        "train.py",
        "from base import Base\n"
        "class Own(Base):\n"
        "    def get(self): return self.w\n"
        "probe(Own().get())",
        {"base.py": MAKER + "class Base:\n    def __init__(self): self.w = make()"},
    ),
    "functions in a cycle of imports": (
        "train.py",
        "import first\nprobe(first.get())",
        {
            "first.py": "import state\ndef get(): return state.make()",
            "state.py": "import first\n" + MAKER,
        },
    ),
}


@pytest.mark.parametrize(("name", "text", "modules"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_variable_is_known_through(name, text, modules):
    (value,) = probed_values(text, name=name, modules=modules)
    assert value.must_be(Kind.VARIABLE)


@pytest.mark.parametrize(
    "modules",
    [
        {},
        {"state.py": "from other import make", "other.py": "from state import make"},
        {"state.py": "from other import *", "other.py": "from state import *"},
        {"state.py": "def make(:\n\0"},
        {"state.py": "make = " + "(" * 50_000},
        {"state.py/not-a-module.txt": ""},
    ],
    ids=["missing", "cycle", "cycle of stars", "binary", "past a limit", "a folder"],
)
def test_what_cannot_be_read_is_unknown(modules):
    (value,) = probed_values("from state import make\nprobe(make())", modules=modules)
    assert not value.kinds


TRAIN = (
    "import tensorflow as tf\nfrom helpers import fill\n\n@tf.function\ndef step():\n    fill()\n"
)
HELPERS = (
    "import tensorflow as tf\n\n"
    "def fill():\n"
    "    array = tf.TensorArray(tf.int32, 1)\n"
    "    array.write(0, 1)\n"
    "    return array\n"
)
MENDED = HELPERS.replace("array.write", "array = array.write")
RULE = "tensorarray-write-dropped"


def test_a_fault_that_needs_this_files_trace_is_shown_on_the_call():
    analyses = analyse_files({"train.py": TRAIN, "helpers.py": HELPERS})
    assert analyses["helpers.py"].findings == []
    assert analyses["train.py"].findings == [(6, RULE)]
    (diagnostic,) = analyses["train.py"].diagnostics
    places = [(each.location.path.name, each.location.span.line + 1) for each in diagnostic.related]
    assert {("helpers.py", 5), ("train.py", 4)} <= set(places)
    (fix,) = analyses["train.py"].fixes_of(diagnostic)
    assert {edit.location.path.name for edit in fix.edits} == {"helpers.py"}


def test_what_a_helper_shows_by_itself_is_not_repeated_at_its_callers():
    traced = HELPERS.replace("\ndef", "@tf.function\ndef")
    analyses = analyse_files({"train.py": TRAIN, "helpers.py": traced})
    assert (analyses["train.py"].findings, analyses["helpers.py"].findings) == ([], [(5, RULE)])


def test_a_suppression_at_either_end_silences_it():
    comment = f"  # eagereye: ignore {RULE}\n"
    assert not analyse(TRAIN.rstrip() + comment, modules={"helpers.py": HELPERS}).findings
    assert not analyse(
        TRAIN, modules={"helpers.py": HELPERS.replace("(0, 1)\n", "(0, 1)" + comment)}
    ).findings


def test_an_open_buffer_wins_over_the_disk_until_it_is_closed(tmp_path):
    helpers, train = tmp_path / "helpers.py", tmp_path / "train.py"
    helpers.write_text(HELPERS)
    session = Session()
    report = session.analyze(train, TRAIN)
    assert (len(report.diagnostics), report.imported_paths) == (1, {helpers})
    session.analyzer.open(Document.from_text(helpers, MENDED))
    assert not session.analyze(train, TRAIN).diagnostics
    session.analyzer.close(helpers)
    assert session.analyze(train, TRAIN).diagnostics


def test_changes_on_the_disk_are_noticed(tmp_path):
    helpers, session = tmp_path / "helpers.py", Session()

    def count_after(change):
        change()
        session.analyzer.files_changed()
        return len(session.analyze(tmp_path / "train.py", TRAIN).diagnostics)

    assert count_after(lambda: None) == 0
    assert count_after(lambda: helpers.write_text(HELPERS)) == 1
    assert count_after(lambda: helpers.write_text(MENDED)) == 0
    assert count_after(lambda: helpers.write_text(HELPERS)) == 1
    assert count_after(helpers.unlink) == 0
