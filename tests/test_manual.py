"""Runs the manual's examples, and follows its links."""

import inspect
import os
import re
import runpy
import subprocess
import sys
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import mucoref
from mucoref.pipeline.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The other pages show fragments, which need the reader's own files.
WALKTHROUGHS = [
    "docs/python.md",
    "docs/writing-an-annotator.md",
    "docs/layers.md",
    "docs/explanations.md",
]
TUTORIALS = sorted((ROOT / "docs/tutorials").glob("*.md"))
BLOCK = re.compile(r"^(<!-- not run -->\n)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# (\S+\.\w+)\n")


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", WALKTHROUGHS)
def test_the_examples_work_as_written(page, tmp_path):
    follow(ROOT / page, tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
def test_the_tutorials_work_one_after_another_in_one_folder(tmp_path):
    for page in [ROOT / "README.md", *TUTORIALS]:
        follow(page, tmp_path)


def follow(page, folder):
    site = folder / "site"
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        # An example that installs a package leaves this environment alone.
        "PYTHONPATH": str(site),
        "PIP_TARGET": str(site),
        "PIP_NO_BUILD_ISOLATION": "0",
    }
    interpreters = {"sh": ["bash", "-eo", "pipefail", "-c"], "python": [sys.executable, "-c"]}
    ran = 0
    for is_skipped, language, code in BLOCK.findall(page.read_text("utf-8")):
        if name := FILE_NAME.match(code):
            (folder / name[1]).parent.mkdir(exist_ok=True)
            (folder / name[1]).write_text(code)
        elif language in interpreters and not is_skipped:
            command = [*interpreters[language], code]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"
            ran += 1
    assert ran


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", BLOCK.sub("", page.read_text("utf-8"))):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], file


def test_the_readme_shows_what_the_program_prints(tmp_path):
    readme = (ROOT / "README.md").read_text("utf-8")
    text, shown = re.search(r"```\n(.*?)```.*?```\n(.*?)```", readme, re.DOTALL).groups()
    (tmp_path / "mill.txt").write_text(text)
    run = mucoref.run(tmp_path / "mill.txt", tmp_path / "run")
    assert " ".join(shown.split()) in " ".join(CliRunner().invoke(main, ["show", str(run.path)]).stdout.split())


@pytest.fixture(scope="module")
def reference():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "docs/write_reference.py")))


def test_the_reference_is_current(reference):
    assert reference.PAGE.read_text("utf-8") == reference.page(), "Run `python docs/write_reference.py`."


def test_the_reference_gives_every_argument_and_result(reference):
    classes = [*filter(inspect.isclass, reference.PUBLIC), *reference.RESULTS]
    calls = [(each, 0) for each in chain(reference.FUNCTIONS, reference.SCORING_FUNCTIONS)]
    calls += [(each, 1) for kind in classes for each in reference.methods(kind).values()]
    for function, skipped in calls:
        described = re.findall(r"^    ([\w, ]+): ", inspect.getdoc(function).partition("Returns")[0], re.MULTILINE)
        names = {name for each in described for name in each.split(", ")}
        assert names == set(list(inspect.signature(function).parameters)[skipped:]), function
        assert "Returns" in function.__doc__, function
