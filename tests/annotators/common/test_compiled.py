import os
import subprocess
import sys

import pytest

CALLER = """
from mucoref.annotators.common.compiled import compiled
from callee import step

@compiled
def twice(number):
    return step(step(number))
"""
CALLEE = """
from mucoref.annotators.common.compiled import compiled

@compiled
def step(number):
    return number + %d
"""


@pytest.fixture
def call(tmp_path):
    def call(first=""):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-c", f"{first}\nimport caller; print(caller.twice(0))"]
        done = subprocess.run(command, cwd=tmp_path / "code", env=environment, capture_output=True, text=True)
        return done.stdout.strip(), done.stderr.count("Compiling")

    (tmp_path / "code").mkdir()
    (tmp_path / "code/caller.py").write_text(CALLER)
    (tmp_path / "code/callee.py").write_text(CALLEE % 1)
    return call


def test_loops_compile_once_and_again_when_a_module_that_they_call_changes(call, tmp_path):
    assert [call(), call()] == [("2", 1), ("2", 0)]
    (tmp_path / "code/callee.py").write_text(CALLEE % 5)
    assert call() == ("10", 1)
    assert sorted(path.name for path in (tmp_path / "code").iterdir()) == ["callee.py", "caller.py"]


@pytest.mark.parametrize(("files", "share"), [("*.nbi", 0), ("*.nbc", 0), ("*.nbi", 0.6), ("*.nbc", 0.6)])
def test_a_damaged_cache_mends_itself(call, tmp_path, files, share):
    call()
    for file in (tmp_path / "cache").rglob(files):
        file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    assert [call(), call()] == [("2", 1), ("2", 0)]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_cache_without_room_is_done_without(call):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert call(first=no_room) == ("2", 1)


def test_without_a_cache_nothing_is_written_beside_the_code(call, tmp_path):
    (tmp_path / "cache").write_text("no folder")
    assert call()[0] == "2"
    assert sorted(path.name for path in (tmp_path / "code").iterdir()) == ["callee.py", "caller.py"]
