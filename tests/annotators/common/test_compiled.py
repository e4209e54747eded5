import os
import subprocess
import sys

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


def test_loops_compile_once_and_again_when_a_module_that_they_call_changes(tmp_path):
    def call():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-c", "import caller; print(caller.twice(0))"]
        done = subprocess.run(command, cwd=tmp_path / "code", env=environment, capture_output=True, text=True)
        return done.stdout.strip(), done.stderr.count("Compiling")

    (tmp_path / "code").mkdir()
    (tmp_path / "code/caller.py").write_text(CALLER)
    (tmp_path / "code/callee.py").write_text(CALLEE % 1)
    assert [call(), call()] == [("2", 1), ("2", 0)]
    (tmp_path / "code/callee.py").write_text(CALLEE % 5)
    assert call() == ("10", 1)
    assert sorted(path.name for path in (tmp_path / "code").iterdir()) == ["callee.py", "caller.py"]
