import ast
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent


def imports(path):
    package = ".".join(("mucoref", *path.relative_to(ROOT).parts[:-1]))
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def annotators_imported(path):
    return {name.split(".")[2] for name in imports(path) if name.startswith("mucoref.annotators.")}


def test_the_scan_sees_relative_imports():
    assert annotators_imported(ROOT / "annotators/cogniac/annotator.py") == {"common", "cogniac"}


def test_the_pipeline_imports_no_annotator_and_no_recipe():
    for path in (ROOT / "pipeline").rglob("*.py"):
        assert not [
            name for name in imports(path) if name.startswith(("mucoref.annotators", "mucoref.resources.recipes"))
        ]


def test_no_annotator_imports_another():
    for path in (ROOT / "annotators").rglob("*.py"):
        own = path.relative_to(ROOT / "annotators").parts[0].removesuffix(".py")
        assert annotators_imported(path) <= {own, "common"}, path
