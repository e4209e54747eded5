import subprocess
import sys
from functools import partial
from operator import call

import pytest

from mucoref.pipeline.engine.workers import _Pool, run_locally
from mucoref.pipeline.notices import say_once


def test_only_the_first_worker_with_something_to_say_gives_notices(capfd):
    pool = _Pool(call, 1)
    try:
        for messages in ([], ["Compiling.", "No room.", "Compiling."], ["Compiling.", "No room."]):
            for work in (int, *(partial(say_once, message) for message in messages)):
                pool._work(work)
            pool._stop_workers()
    finally:
        pool.close()
    assert capfd.readouterr().err == "Compiling.\nNo room.\n"


def printed_by(program):
    """In a process of its own, so that a hang fails the test."""
    program = f"from mucoref.pipeline.engine.workers import run_locally\n{program}"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60).stdout


def test_workers_may_die_while_shards_too_large_for_a_pipe_are_waiting():
    program = """
shard = "import os; os._exit(1)" + " " * 300_000
print([len(each.failures) == len(shard) for each in run_locally(exec, 2, [shard] * 5)])
"""
    assert printed_by(program) == f"{[True] * 5}\n"


def test_python_ends_though_the_results_were_not_all_taken():
    assert printed_by("results = run_locally(len, 2, ['ab', 'c', 'd'])\nprint(next(results))") == "2\n"


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="seven"):
        list(run_locally(int, 2, ["1", "seven"]))
