"""A layer is reused only while all the code behind it is as it was."""

import json
import os
import sys
from importlib.metadata import EntryPoint, version

import pytest

from mucoref.pipeline.engine import registry
from mucoref.pipeline.engine.command import split_command
from mucoref.pipeline.engine.pipeline_file import load_pipeline
from mucoref.pipeline.engine.plan import plan
from mucoref.pipeline.layers import loading

ANNOTATOR = """
from mucoref.pipeline.layers import TOKENS, ArticleAnnotator, Link, links
%s

class Ends(ArticleAnnotator):
    reads = (TOKENS,)
    writes = links("repeats")

    def annotate_article(self, article):
        %s
        yield Link(3, 4, 0, 1, wording.RULE)
"""
SCRIPT = """
import json, sys
%s
for line in sys.stdin:
    print(json.dumps({"rows": [dict(start=3, end=4, antecedent_start=0, antecedent_end=1, rule=wording.RULE)]}))
"""


@pytest.fixture(autouse=True)
def writing_bytecode(monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "path", sys.path[:])


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def edit_in_the_same_second(path, rule):
    status = path.stat()
    path.write_text(f"RULE = '{rule}'")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def rule(project, *settings):
    run = project.run(*settings)
    assert run.summary["failed"] == []
    return run["a"].mentions[1].rule


def assert_follows_edits(project, helper, *settings, is_reused=True):
    assert rule(project, *settings) == "one"
    assert project.computed(*settings) == ({} if is_reused else {"repeats": 2})
    edit_in_the_same_second(helper, "two")
    assert rule(project, *settings) == "two"


@pytest.mark.parametrize(
    ("file", "at_top", "inside"),
    [
        ("wording.py", "import wording", ""),
        ("wording.py", "import os; import sys, \\\n  wording", ""),
        ("wording.py", "try: import wording\nexcept ImportError: pass", ""),
        ("wording.py", "", "import wording"),
        ("wording.py", "from between import wording", ""),
        ("wording.py", "import importlib\nwording = importlib.import_module('wording')", ""),
        ("loose/wording.py", "from loose import wording", ""),
        ("kit/__init__.py", "import kit.empty\nwording = kit", ""),
        ("elsewhere/wording.py", "import wording", ""),
        ("lib/wording.py", "import sys\nsys.path.insert(0, __file__.replace('mine.py', 'lib'))\nimport wording", ""),
    ],
)
def test_an_edited_module_runs_in_the_same_process(project, file, at_top, inside):
    sys.path.insert(0, str(project.folder / "elsewhere"))
    helper = put(project.folder / file, "RULE = 'one'")
    put(project.folder / "between.py", "import wording")
    put(project.folder / "kit/empty.py", "")
    mine = put(project.folder / "mine.py", ANNOTATOR % (at_top, inside))
    assert_follows_edits(project, helper, f"repeats={mine}")


def test_a_module_whose_name_is_computed_is_never_reused(project, caplog):
    helper = put(project.folder / "wording.py", "RULE = 'one'")
    mine = put(project.folder / "mine.py", ANNOTATOR % ("", "wording = __import__('word' + 'ing')"))
    assert_follows_edits(project, helper, f"repeats={mine}", is_reused=False)
    assert "never reused: repeats" in caplog.text


def test_nor_is_one_that_cannot_be_found(project):
    mine = put(project.folder / "mine.py", ANNOTATOR % ("", "if not article.text: import wording\n        return"))
    project.run(f"repeats={mine}")
    assert project.computed(f"repeats={mine}") == {"repeats": 2}


def test_a_file_that_a_module_reads_as_it_loads_is_read_again(project):
    text = put(project.folder / "rule.txt", "one")
    put(project.folder / "wording.py", f"from pathlib import Path\nFILE = Path({str(text)!r})\nRULE = FILE.read_text()")
    setting = f"repeats={put(project.folder / 'mine.py', ANNOTATOR % ('import wording', ''))}"
    assert rule(project, setting) == "one"
    text.write_text("two")
    assert rule(project, setting) == "two"


def test_each_annotator_gets_the_module_beside_it(project):
    for name in ("one", "two", "one"):
        put(project.folder / name / "wording.py", f"RULE = '{name}'")
        mine = put(project.folder / name / "mine.py", ANNOTATOR % ("import wording", ""))
        assert rule(project, f"repeats={mine}") == name


def test_an_edited_plug_in_runs_in_the_same_process(project, monkeypatch):
    sys.path.insert(0, str(project.folder))
    put(project.folder / "plug/__init__.py", ANNOTATOR % ("from . import wording", ""))
    helper = put(project.folder / "plug/wording.py", "RULE = 'one'")
    monkeypatch.setitem(registry.installed_annotators(), "plug", EntryPoint("plug", "plug:Ends", "mucoref.annotators"))
    assert_follows_edits(project, helper, "repeats=plug")


def test_nothing_is_reused_once_mucoref_itself_has_changed_under_the_process(project, monkeypatch):
    project.run()
    monkeypatch.setattr(loading, "_STARTED", 0)
    assert set(project.computed()) == {"sentences", "tokens", "repeats", "chains"}


def command(*words):
    return "repeats=command", f"repeats.command={json.dumps(words)}"


@pytest.mark.parametrize(
    ("script", "arguments", "helper", "line"),
    [
        ("link.py", ["link.py"], "wording.py", "import wording"),
        ("bin/link.py", ["-u", "bin/link.py"], "bin/wording.py", "import wording"),
        ("link.py", ["-m", "link"], "wording.py", "import wording"),
        ("kit/__main__.py", ["-m", "kit"], "kit/wording.py", "from . import wording"),
    ],
)
def test_the_modules_of_a_python_command_are_watched(project, monkeypatch, script, arguments, helper, line):
    monkeypatch.chdir(project.folder)
    put(project.folder / script, SCRIPT % line)
    assert_follows_edits(project, put(project.folder / helper, "RULE = 'one'"), *command(sys.executable, *arguments))


def test_another_command_is_reused_only_if_its_user_lists_its_files(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    helper, settings = put(project.folder / "wording.py", "RULE = 'one'"), command(sys.executable, "-B", "link.run")
    put(project.folder / "link.run", "import runpy\nrunpy.run_path('link.py')")
    put(project.folder / "link.py", SCRIPT % "import wording")
    assert_follows_edits(project, helper, *settings, is_reused=False)
    helper.write_text("RULE = 'one'")
    assert_follows_edits(project, helper, *settings, "repeats.files=[link.py, wording.py]", "repeats.reuse=true")


def test_another_release_of_a_library_is_another_cause(project):
    sys.path.insert(0, str(site := project.folder / "site"))
    os.utime(put(site / "wording/__init__.py", "RULE = 'one'"), (0, 0))
    put(site / "fine_words-1.dist-info/RECORD", "wording/__init__.py,,\n")
    put(site / "fine_words-1.dist-info/METADATA", "Name: fine-words\nVersion: 1\n")
    setting = f"repeats={put(project.folder / 'mine.py', ANNOTATOR % ('import wording', ''))}"
    assert project.run(setting).manifest["pipeline"]["layers"]["repeats"]["causes"]["the library wording"]
    assert project.computed(setting) == {}
    newer = (site / "fine_words-1.dist-info").rename(site / "fine_words-2.dist-info")
    put(newer / "METADATA", "Name: fine-words\nVersion: 2\n")
    assert project.computed(setting) == {"repeats": 2}
    del sys.modules["wording"]


def test_the_built_in_layers_name_the_libraries_that_run_them_and_none_that_trains_them():
    causes = {step.layer: step.causes for step in plan(load_pipeline("neural"))}
    assert causes["neural_linker"]["the library onnxruntime"] == f"onnxruntime {version('onnxruntime')}"
    assert {"the library numpy", "the library numba"} <= causes["parse"].keys()
    assert not any({"the library torch", "the library sklearn"} & each.keys() for each in causes.values())


def test_a_command_line_keeps_its_backslashes_on_windows():
    line = r'"C:\Program Files\perl.exe" tools\link.pl C:\O' + "'Hara"
    assert split_command(line, on_windows=True) == [r"C:\Program Files\perl.exe", r"tools\link.pl", r"C:\O'Hara"]
    assert split_command(r"my\ tool 'a b' #1", on_windows=False) == ["my tool", "a b", "#1"]
