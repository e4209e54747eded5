import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imports(path):
    package = ".".join(("mucoref", *path.relative_to(ROOT).parts[:-1]))
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def part(name):
    """A module's annotator or `common`, with its stage."""
    stage, *rest = name.split(".")[2:]
    return stage if stage == "common" else ".".join([stage, *rest[:1]])


def annotators_imported(path):
    return {part(name) for name in imports(path) if name.startswith("mucoref.annotators.")}


def test_the_scan_sees_relative_imports():
    assert annotators_imported(ROOT / "annotators/rules/recency.py") == {"common", "rules.common"}


def test_the_pipeline_imports_no_annotator_and_no_recipe():
    for path in (ROOT / "pipeline").rglob("*.py"):
        assert not [
            name for name in imports(path) if name.startswith(("mucoref.annotators", "mucoref.resources.recipes"))
        ]


def test_no_annotator_imports_another():
    for path in (ROOT / "annotators").rglob("*.py"):
        own = part(".".join(("mucoref", *path.relative_to(ROOT).with_suffix("").parts)))
        assert annotators_imported(path) <= {own, f"{own.split('.')[0]}.common", "common"}, path


def test_no_modules_import_each_other_in_a_circle():
    sources = (path for folder in ("pipeline", "annotators", "resources") for path in (ROOT / folder).rglob("*.py"))
    paths = {
        ".".join(("mucoref", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__"): path
        for path in sources
    }
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)} & paths.keys()
        for module, path in paths.items()
    }
    assert "mucoref.annotators.rules.recency" in TopologicalSorter(graph).static_order()


def test_no_annotator_imports_a_recipe():
    for path in (ROOT / "annotators").rglob("*.py"):
        assert not [name for name in imports(path) if name.startswith("mucoref.resources.recipes")], path


@pytest.mark.parametrize("part", ["results.py", "saved_run.py", "run_folder.py", "scoring/*.py"])
def test_results_and_scoring_know_neither_the_engine_nor_the_views(part):
    names = [name for path in (ROOT / "pipeline").glob(part) for name in imports(path)]
    assert names
    assert not [name for name in names if name.startswith(("mucoref.pipeline.engine", "mucoref.pipeline.reports"))]
