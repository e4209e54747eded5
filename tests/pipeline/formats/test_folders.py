import os
from pathlib import Path

import pytest

from mucoref.pipeline.errors import InputError, UsageError
from mucoref.pipeline.formats.folders import find_inputs
from mucoref.pipeline.formats.source import read_file


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("It sold.")


def names(*paths, **options):
    return [file.name for file in find_inputs(paths, **options).files]


def test_a_folder_is_searched_in_order_and_its_other_files_are_listed(tmp_path):
    make(tmp_path, "b", "a/z.txt", ".git/x", "README.txt", "LICENSE", "a/x.dtd", "run/summary.json")
    inputs = find_inputs([tmp_path], is_run_folder=lambda folder: folder.name == "run")
    assert [file.name for file in inputs.files] == ["a/z.txt", "b"]
    assert inputs.skipped == [".git/", "LICENSE", "README.txt", "a/x.dtd", "run/"]


def test_globs_choose_files_but_a_named_file_is_always_read(tmp_path):
    make(tmp_path, "a.txt", "b.sgm", "old/c.txt", "README.txt")
    assert names(tmp_path, include=["*.txt"]) == ["a.txt", "old/c.txt"]
    assert names(tmp_path, include=["README*"]) == ["README.txt"]
    assert names(tmp_path, exclude=["old", "*.sgm"]) == ["a.txt"]
    assert names(tmp_path / "README.txt", exclude=["*"]) == ["README.txt"]


def test_only_colliding_names_get_a_prefix(tmp_path):
    make(tmp_path, "x/a", "x/b", "x/d", "y/a.gz", "y/c", "y/d/e", "z/x/a")
    assert names(tmp_path / "x", tmp_path / "y", tmp_path / "z/x") == [
        *["x/a", "b", "x/d"],
        *["y/a.gz", "c", "y/d/e"],
        "x~2/a",
    ]


def test_a_file_reached_twice_is_read_once(tmp_path):
    make(tmp_path, "in/a", "beside")
    folder = tmp_path / "in"
    for link, target in {"copy": "a", "here": ".", "up": ".."}.items():
        (folder / link).symlink_to(target)
    os.mkfifo(folder / "pipe")
    assert find_inputs([folder, folder, folder / "a"])[:2] == ([(folder / "a", "a")], ["copy", "here", "pipe", "up/"])


def test_what_cannot_be_opened_is_a_named_failure(tmp_path, monkeypatch):
    def list_unless_locked(folder, listing=Path.iterdir):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return listing(folder)

    make(tmp_path, "locked/a")
    (tmp_path / "dangling").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to("loop")
    monkeypatch.setattr(Path, "iterdir", list_unless_locked)
    assert names(tmp_path) == ["dangling", "locked", "loop"]
    for path, name in find_inputs([tmp_path]).files:
        with pytest.raises(InputError, match=f"^{name}: It cannot be opened"):
            read_file(path, name)


def test_an_odd_name_gives_a_printable_identifier(tmp_path):
    make(tmp_path, "-a b\n\udce9.txt")
    [(path, name)] = find_inputs([tmp_path]).files
    assert read_file(path, name).articles[0].doc == "-a b\n\ufffd"


def test_a_missing_input_is_wrong_usage(tmp_path):
    with pytest.raises(UsageError, match="nowhere"):
        find_inputs([tmp_path / "nowhere"])


def test_an_article_may_be_named_after_a_licence(tmp_path):
    make(tmp_path, "LICENSE-MIT", "Readme.md", "licence.txt", "license-plates.txt", "licensed.txt")
    assert [file.name for file in find_inputs([tmp_path]).files] == ["license-plates.txt", "licensed.txt"]


def test_what_windows_and_office_leave_behind_is_skipped(tmp_path):
    for name in ("Thumbs.db", "desktop.ini", "~$barn.docx", "_SUCCESS", "thumbs.txt"):
        (tmp_path / name).write_text("x")
    assert [file.name for file in find_inputs([tmp_path]).files] == ["thumbs.txt"]
