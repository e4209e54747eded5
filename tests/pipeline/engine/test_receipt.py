import json
import logging
import os
import subprocess
import sys
import zipfile

import pytest

from mucoref.pipeline.engine import holdings, receipt, runner
from mucoref.pipeline.engine.output import Output


@pytest.fixture
def reads(project, monkeypatch):
    """Runs the project, and says whether its inputs were read."""
    calls, read_files = [], holdings.read_files
    monkeypatch.setattr(holdings, "read_files", lambda *given: calls.append(given) or read_files(*given))

    def run(*settings, **options):
        calls.clear()
        project.run(*settings, **options)
        return bool(calls)

    return run


def rewrite_unnoticeably(path, old, new):
    """With the size and the time that it had."""
    status, content = path.stat(), path.read_bytes()
    assert old in content
    path.chmod(0o644)
    path.write_bytes(content.replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def state(project):
    """The folder's files, less the times in the summary."""
    paths = (path for path in project.out.rglob("*") if path.is_file() and path.name != ".lock")
    files = {path.relative_to(project.out).as_posix(): path.read_bytes() for path in paths}
    summary = json.loads(files["summary.json"])
    for effort in summary["layers"].values():
        effort["seconds"] = 0
    return files | {"summary.json": json.dumps(summary)}


def test_an_unchanged_run_reads_no_article_and_says_and_leaves_what_a_whole_one_does(project, reads, caplog):
    project.write("x/a.txt", "Al")
    project.write("README", "Notes.")
    (project.articles / "old.txt").write_bytes("Zoë saw Zoë at 100%s.".encode("cp1252"))
    with zipfile.ZipFile(project.articles / "more.zip", "w") as archive:
        archive.writestr("c.txt", "Cy saw Cy.")
        archive.writestr("LICENSE", "None.")
    project.run()
    (project.out / ".receipt").unlink()
    caplog.clear()
    assert reads()
    said, left = caplog.record_tuples, state(project)
    assert len(said) == 2
    caplog.clear()
    (project.out / "summary.json").unlink()
    assert not reads()
    assert (caplog.record_tuples, state(project)) == (said, left)


def test_the_work_of_several_workers_is_spared_too(project, reads):
    project.write_many(20)
    project.run(jobs=2)
    assert not reads()


def test_an_edit_that_keeps_size_and_time_is_noticed(project):
    project.run()
    rewrite_unnoticeably(project.articles / "a.txt", b"Ida left", b"Una left")
    assert project.computed()["tokens"] == 2
    assert project.clusters()["a"] == []


def test_an_edit_between_the_samples_of_a_huge_file_is_noticed(project, monkeypatch):
    monkeypatch.setattr(holdings, "_digest", lambda path: path.name)
    test_an_edit_that_keeps_size_and_time_is_noticed(project)


def reverse(path):
    rewrite_unnoticeably(path, path.read_bytes(), path.read_bytes()[::-1])


@pytest.mark.parametrize("harm", [os.unlink, reverse])
def test_each_file_of_the_folder_is_mended(project, harm):
    project.run()
    project.run()
    whole = state(project)
    for name in whole.keys() - {"run.json"}:  # without it, the folder is no run
        harm(project.out / name)
        project.run()
        project.run()
        mended = state(project)
        assert {each: mended[each] for each in whole} == whole, name


def test_a_new_file_a_skipped_one_and_a_setting_of_the_reader_are_noticed(project, reads):
    project.run()
    project.write("c.txt", "Cy")
    assert reads()
    project.write("README", "Notes.")
    assert reads()
    assert reads("reader.encoding=latin-1")
    assert not reads("reader.encoding=latin-1")


def test_a_newly_installed_library_may_read_otherwise(project, reads, tmp_path_factory, monkeypatch):
    monkeypatch.syspath_prepend(folder := tmp_path_factory.mktemp("site"))
    project.run()
    (folder / "decoder-2.0.dist-info").mkdir()
    assert reads()


def test_a_plug_in_reader_is_asked_every_time(project, reads, monkeypatch):
    monkeypatch.setattr(receipt, "has_plug_ins", lambda: True)
    project.run()
    assert reads()


def test_a_run_with_a_failure_is_made_again(project, reads):
    (project.articles / "c.txt").write_bytes(bytes(range(256)) * 4)
    project.run()
    assert reads()


def meanwhile(monkeypatch, owner, name, change):
    """Makes the change once, just before the function's next call."""
    function = getattr(owner, name)

    def changing(*arguments):
        setattr(owner, name, function)
        change()
        return function(*arguments)

    monkeypatch.setattr(owner, name, changing)


def test_an_input_that_is_edited_during_the_run_and_restored_is_read_again(project, monkeypatch):
    original = (project.articles / "a.txt").read_text()
    meanwhile(monkeypatch, runner, "_write", lambda: project.write("a.txt", "Nobody came."))
    meanwhile(monkeypatch, Output, "summary", lambda: project.write("a.txt", original))
    assert project.run()["a"].text == "Nobody came."
    assert project.run()["a"].text == original


@pytest.mark.parametrize("pattern", ["response/a.txt", "layers/tokens/*"])
def test_a_file_that_is_harmed_before_the_run_ends_is_mended(project, reads, monkeypatch, pattern):
    meanwhile(monkeypatch, Output, "summary", lambda: reverse(*project.out.glob(pattern)))
    project.run()
    assert reads()


def test_an_annotator_that_is_edited_before_the_workers_start_and_restored_runs_again(project, monkeypatch):
    project.write_many(20)
    code = project.folder / "toy.py"
    meanwhile(monkeypatch, runner, "_write", lambda: rewrite_unnoticeably(code, b"same-word", b"same-form"))
    assert project.run(jobs=2)["a"].mentions[1].rule == "same-form"
    rewrite_unnoticeably(code, b"same-form", b"same-word")
    assert project.run()["a"].mentions[1].rule == "same-word"


def test_a_run_that_was_cut_short_after_a_whole_one_leaves_nothing_stale(project, monkeypatch):
    project.run()
    whole = project.output()
    meanwhile(monkeypatch, Output, "summary", sys.exit)
    with pytest.raises(SystemExit):
        project.run("repeats.shortest=3")
    project.run()
    assert project.output() == whole


def test_what_a_silenced_run_did_not_say_is_said_by_the_next(project, caplog):
    project.write("x/a.txt", "Al")
    with caplog.at_level(logging.ERROR, "mucoref"):
        project.run()
    project.run()
    assert "a~2" in caplog.text


def test_a_program_that_sets_up_no_logging_hears_the_readers_each_time(project):
    project.write("x/a.txt", "Al")
    script = "import mucoref\nfor _ in range(2): mucoref.run('articles', 'run', pipeline='toy.yaml')"
    done = subprocess.run([sys.executable, "-c", script], cwd=project.folder, capture_output=True, text=True)
    assert done.stderr.count("a~2") == 2
