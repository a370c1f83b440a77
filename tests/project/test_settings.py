"""Reading settings, and choosing those that apply to a file."""

import pytest

from eagereye.project import Overrides, Projects
from eagereye.source.document import Document
from eagereye.source.settings import RuleNames, Settings, SettingsError, read_settings_in
from eagereye.source.severity import Severity

NAMES = RuleNames(rules=["first-rule", "second-rule"], families=["tracing"])
EVERY_KEY = """\
tensorflow-version = "2.15.1"
keras-version = "2.15"
select = ["tracing"]
ignore = ["first-rule"]
exclude = ["old/"]
baseline = "ci/known.json"
severity = { second-rule = "information" }
"""


def read(folder, content, name="eagereye.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_settings_in(folder, NAMES)


def configuration(workspace, name, projects=None):
    return (projects or Projects()).configuration_for(
        Document.from_text(workspace.folder / name, "")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "heading"), [("eagereye.toml", ""), ("pyproject.toml", "[tool.eagereye]\n")]
)
def test_every_key_is_read(tmp_path, name, heading, encoding):
    content = (heading + EVERY_KEY).replace("\n", "\r\n").encode(encoding)
    assert read(tmp_path, content, name) == Settings(
        path=tmp_path / name,
        tensorflow_version=(2, 15),
        keras_version=(2, 15),
        select=frozenset({"tracing"}),
        ignore=frozenset({"first-rule"}),
        exclude=("old/",),
        severity=(("second-rule", Severity.INFORMATION),),
        baseline=tmp_path / "ci/known.json",
    )


def test_an_unquoted_release_keeps_its_last_zero(tmp_path):
    assert read(tmp_path, "tensorflow-version = 2.10").tensorflow_version == (2, 10)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('tensorflow_version = "2.15"', "did you mean `tensorflow-version`?"),
        ("colour = true", "the settings are baseline, exclude"),
        (
            'ignore = ["frist-rule"]',
            "unknown rule `frist-rule` in `ignore`; did you mean `first-rule`?",
        ),
        ("select = [1]", "`select` must be a list of strings"),
        ("tensorflow-version = 2", "must be a release in quotes"),
        ('severity = { first-rule = "loud" }', "one of error, warning, information"),
        ('severity = { first_rule = "error" }', "did you mean `first-rule`?"),
        ('severity = "error"', "`severity` must be a table"),
        ('exclude = ["[z-a]"]', "`exclude`"),
        ("select = [", "not valid TOML"),
        ("[tool.eagereye]", "remove the `[tool.eagereye]` heading"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, content, complaint):
    with pytest.raises(SettingsError) as caught:
        read(tmp_path, content)
    assert str(caught.value).startswith(f"{tmp_path / 'eagereye.toml'}: ")
    assert complaint in str(caught.value)


@pytest.mark.parametrize(
    ("select", "ignore", "is_enabled"),
    [
        (None, [], True),
        ([], [], False),
        (["tracing"], [], True),
        (["tracing"], ["first-rule"], False),
        (["first-rule"], ["tracing"], True),
        (["first-rule"], ["first-rule"], False),
        (["second-rule"], [], False),
    ],
)
def test_a_rule_outranks_its_family(select, ignore, is_enabled):
    settings = Settings(select=select and frozenset(select), ignore=frozenset(ignore))
    assert settings.is_enabled("first-rule", "tracing") is is_enabled


def test_the_nearest_file_with_settings_wins(workspace):
    workspace.write("pyproject.toml", '[tool.eagereye]\ntensorflow-version = "2.10"\n')
    workspace.write("plain/pyproject.toml", "[tool.other\n")
    workspace.write("own/pyproject.toml", '[tool.eagereye]\ntensorflow-version = "2.15"\n')
    workspace.write("own/eagereye.toml", 'tensorflow-version = "2.19"\n')
    assert configuration(workspace, "plain/deep/a.py").target.tensorflow == (2, 10)
    assert configuration(workspace, "own/a.py").target.tensorflow == (2, 19)


def test_select_replaces_the_project_s_choice_and_ignore_adds_to_it():
    settings = Settings(ignore=frozenset({"api"}))
    selected = Overrides.parse("flags", select="api").applied_to(settings)
    ignored = Overrides.parse("flags", ignore=["keras"]).applied_to(settings)
    assert (selected.select, selected.ignore) == ({"api"}, set())
    assert (ignored.select, ignored.ignore) == (None, {"api", "keras"})


def test_after_a_mistake_the_defaults_apply_until_the_watched_file_is_mended(workspace):
    path = workspace.write("eagereye.toml", 'ignor = ["api"]\n')
    projects = Projects(Overrides(tensorflow_version=(2, 15)))
    broken = configuration(workspace, "src/a.py", projects)
    assert "did you mean `ignore`?" in broken.error
    assert broken.settings == Settings(tensorflow_version=(2, 15))
    assert {path, workspace.folder / "src/pyproject.toml"} <= broken.watched
    path.write_text('ignore = ["api"]\n')
    projects.forget()
    mended = configuration(workspace, "src/a.py", projects)
    assert (mended.error, mended.settings.ignore) == (None, {"api"})
