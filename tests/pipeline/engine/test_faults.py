"""After any fault, running again gives what an undisturbed run gives."""

import errno
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import mucoref

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
MUCOREF = Path(sys.executable).with_name("mucoref")


@pytest.fixture
def expected(project):
    project.write_many(40)
    project.run(out=project.folder / "undisturbed")
    return project.output(project.folder / "undisturbed")


def start(project, jobs=1, *options, **environment):
    command = [MUCOREF, "run", project.articles, "--out", project.out, "--pipeline", project.pipeline, f"--jobs={jobs}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*command, *options], start_new_session=True, env=os.environ | environment, **pipes)


def wait_for_layers(project, process, count):
    while process.poll() is None and len(list(project.out.glob("layers/*/*"))) < count:
        time.sleep(0.002)


@pytest.mark.parametrize(("layers", "jobs"), [(1, 1), (7, 1), (13, 1), (6, 2)])
def test_kill(project, expected, layers, jobs):
    process = start(project, jobs)
    wait_for_layers(project, process, layers)
    process.kill()
    process.communicate()  # it returns only once the workers too have let go of the pipes
    for path in (project.out / "response").rglob("*.txt"):
        assert path.read_bytes() == expected[path.relative_to(project.out)]
    assert project.run().summary["layers"]["text"]["reused"]
    assert project.output() == expected


@pytest.mark.parametrize("options", [[], ["--add"]])
def test_kills_at_random_moments(project, options):
    """`MUCOREF_KILLS` asks for more. The moments are spread over the time in which a run has its folder open."""
    if options:
        project.write_many(6)
        project.write("gone.jsonl", json.dumps({"text": "Al saw Al."}))
        project.run()
        (project.articles / "gone.jsonl").unlink()
        (project.articles / "a.txt").unlink()
        project.articles = project.folder / "later"
    project.write_many(30)
    project.out.mkdir(exist_ok=True)
    before, chance = shutil.copytree(project.out, project.folder / "before"), random.Random(1)

    def run_for(seconds):
        shutil.rmtree(project.out)
        shutil.copytree(before, project.out)
        (project.out / ".lock").unlink(missing_ok=True)
        process = start(project, 1, *options)
        while process.poll() is None and not (project.out / ".lock").exists():
            time.sleep(0.001)
        started = time.monotonic()
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        process.kill()
        process.communicate()
        return time.monotonic() - started

    whole, expected = run_for(60), project.output()
    for _ in range(int(os.environ.get("MUCOREF_KILLS", 3))):
        run_for(chance.uniform(0, whole))
        project.run(add=bool(options))
        assert project.output() == expected


def test_ctrl_c(project, expected):
    code = project.folder / "toy.py"
    quick = code.read_text()
    code.write_text(
        quick.replace("        forms, latest =", "        __import__('time').sleep(60)\n        forms, latest =")
    )
    # A background job ignores SIGINT, and the run would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start(project)
    signal.signal(signal.SIGINT, previous)
    wait_for_layers(project, process, 3)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("Interrupted.\n", 130)
    with pytest.raises(mucoref.MucorefError, match="has not finished"):
        mucoref.Run(project.out)
    code.write_text(quick)
    project.run()
    assert project.output() == expected


@pytest.mark.parametrize("room", [0, 1, 4, 20])
def test_a_full_disk(project, expected, monkeypatch, room):
    real_open, opened = Path.open, []

    def open_until_full(path, mode="r", *arguments, **options):
        if "w" in mode:
            opened.append(path)
            if len(opened) > room:
                raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_until_full)
        with pytest.raises(OSError, match="No space"):
            project.run()
    assert not (project.out / "summary.json").exists()
    project.run()
    assert project.output() == expected


def test_two_runs_at_once_with_different_hash_seeds(project, expected):
    processes = [start(project, PYTHONHASHSEED=seed) for seed in "12"]
    errors = [process.communicate()[1] for process in processes]
    assert sorted(process.returncode for process in processes) in ([0, 0], [0, 2]), errors
    assert project.output() == expected


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks(project, monkeypatch, caplog, code):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    project.run()
    monkeypatch.setattr("fcntl.flock", refuse)
    assert project.run().docs == ["a", "b"]
    assert "has no locks" in caplog.text


def test_opening_or_scoring_a_run_loads_none_of_its_annotators(project):
    project.run()
    trap = project.out / "trap.py"
    trap.write_text("raise SystemExit('this ran')")
    manifest = json.loads((project.out / "run.json").read_text())
    manifest["pipeline"]["layers"]["repeats"]["annotator"] = str(trap)
    (project.out / "run.json").write_text(json.dumps(manifest))
    assert len(mucoref.Run(project.out)["b"].links) == 2
    assert mucoref.score(project.out, project.out)["muc"].f1 == 1
    assert project.computed(out=project.folder / "new", reuse_from=project.out) == {}
