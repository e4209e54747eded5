"""What users install: the wheel, and a git URL."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHIPPED = ("pipeline", "annotators", "resources")
SAMPLES = ROOT / "resources/samples"
MOST_BYTES = 30_000_000
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("The run used the network.")
sys.addaudithook(refuse)
import mucoref
assert mucoref.__file__.startswith(sys.argv.pop(1)), mucoref.__file__
from mucoref.pipeline.cli.main import main
main()
"""


def pip(*arguments):
    done = subprocess.run([sys.executable, "-m", "pip", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that building leaves nothing in the checkout."""
    copy = tmp_path_factory.mktemp("source") / "any-name"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "runs", "build"))
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source.parent, source)
    [path] = source.parent.glob("*.whl")
    return path


def test_the_wheel_holds_every_module_and_resource_under_one_name(source, wheel):
    files = (path for folder in SHIPPED for path in (source / folder).rglob("*") if path.is_file())
    files = (path for path in files if path.parent != source / "resources/labels")
    expected = {f"mucoref/{path.relative_to(source).as_posix()}" for path in files}
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == expected | {"mucoref/__init__.py", "mucoref/py.typed"}


def test_the_default_pipeline_fits_in_30_megabytes_and_the_wheel_in_100(wheel):
    members = zipfile.ZipFile(wheel).infolist()
    assert sum(each.compress_size for each in members if not each.filename.endswith(".onnx")) < MOST_BYTES
    assert wheel.stat().st_size < 100_000_000


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_install_outside_the_checkout_does_the_main_job_offline(source, wheel, tmp_path, way):
    if way == "git":
        for command in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
            subprocess.run(["git", *command.split()], cwd=source, check=True, capture_output=True)
    site = tmp_path / "site"
    pip(
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        site,
        wheel if way == "wheel" else f"git+{source.as_uri()}",
    )
    installed = set(site.rglob("*"))

    def mucoref(*arguments):
        command = [sys.executable, "-c", NO_NETWORK, site, *arguments]
        environment = os.environ | {"PYTHONPATH": str(site)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    mucoref("run", SAMPLES / "articles", "--out", "run")
    assert json.loads(mucoref("score", SAMPLES / "keys", "run", "--json"))["muc"]["f1"] > 0.75
    assert set(site.rglob("*")) == installed, "a read-only install would fail"
