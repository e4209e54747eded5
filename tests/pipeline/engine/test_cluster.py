import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mucoref.pipeline.errors import UsageError

distributed = pytest.importorskip("distributed")

DIES_ONCE = """
class DiesOnce(Repeats):
    def annotate_article(self, article):
        mark = Path(__file__).with_name("died")
        if "Ida7 " in article.text and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return super().annotate_article(article)
"""


@pytest.fixture(scope="module")
def address():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address


def test_a_worker_with_other_models_is_refused(project, address):
    code = project.folder / "toy.py"
    # Each process finds a model of its own.
    code.write_text(code.read_text() + "MODEL = Path(__file__).with_name(str(os.getpid())) / 'model.txt'\n")
    (project.folder / str(os.getpid())).mkdir()
    (project.folder / str(os.getpid()) / "model.txt").write_text("weights")
    with pytest.raises(UsageError, match=r"is refused.*the file model\.txt"):
        project.run(scheduler=address)
    assert not project.out.exists()


def test_a_cluster_that_loses_a_worker_gives_what_one_process_gives(project, address):
    project.write_many(40)
    code = project.folder / "toy.py"
    code.write_text(code.read_text() + DIES_ONCE)
    swap = f"repeats={code}:DiesOnce"
    assert project.run(swap, scheduler=address).summary["failed"] == []
    assert (project.folder / "died").exists()
    project.run(swap, out=project.folder / "alone")
    assert project.output() == project.output(project.folder / "alone")


def test_a_wrong_address_is_a_usage_error(project):
    with pytest.raises(UsageError, match="No Dask scheduler"):
        project.run(scheduler="nonsense://127.0.0.1")


def test_a_worker_with_another_release_of_a_library_is_refused(project, address, monkeypatch):
    monkeypatch.setattr("mucoref.pipeline.layers.libraries._releases", lambda name, place: [f"{name} 0.1"])
    with pytest.raises(UsageError, match=r"is refused.*the library numpy"):
        project.run(scheduler=address)


@pytest.mark.parametrize("has_worker", [False, True])
def test_a_run_says_that_it_waits_for_a_worker_and_that_its_scheduler_is_lost(project, has_worker):
    code, started = project.folder / "toy.py", project.folder / "started"
    stall = f"        Path({str(started)!r}).touch(), __import__('time').sleep(30)\n"
    code.write_text(code.read_text().replace("        forms, latest =", f"{stall}        forms, latest ="))
    tools, file, processes = Path(sys.executable).parent, project.folder / "scheduler.json", []

    def start(*command):
        processes.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return processes[-1]

    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    try:
        scheduler = start(sys.executable, "-m", "dask", "scheduler", "--port", "0", *local)
        address = next(line for line in scheduler.stderr if "Scheduler at" in line).split()[-1]
        arguments = [project.articles, "--out", project.out, "--pipeline", project.pipeline, "--scheduler", address]
        run = start(tools / "mucoref", "run", *arguments)
        assert "Waiting for a Dask worker" in run.stderr.readline()
        if has_worker:
            worker = start(sys.executable, "-m", "dask", "worker", "--no-nanny", "--nthreads", "1", *local)
            while not started.exists() and worker.poll() is None:
                time.sleep(0.05)
        scheduler.kill()
        message = run.communicate(timeout=120)[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert (run.returncode, message.count("\n")) == (1, 1), message
    assert "[lost-scheduler]" in message
