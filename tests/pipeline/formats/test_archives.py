import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pyarrow as pa
import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats import limits
from mucoref.pipeline.formats.archives import Unpacker, Unreadable
from mucoref.pipeline.formats.settings import ReaderSettings
from mucoref.pipeline.formats.source import read_parts

PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def outcomes(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    parts = read_parts(tmp_path / "a", "a", Unpacker(ReaderSettings()))
    return [part.error.code if isinstance(part, Unreadable) else part.name for part in parts]


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_packed_file_stands_for_its_content(tmp_path, project, suffix):
    (tmp_path / f"a.csv.{suffix}").write_bytes(PACKERS[suffix](b"text\nIda met Ida\n"))
    project.articles = tmp_path / f"a.csv.{suffix}"
    assert project.run().docs == ["a"]
    assert "Ida</COREF> met" in (project.out / "response/a.csv").read_text()


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_cut_off_packing_is_never_taken_for_whole(read, suffix):
    with pytest.raises(InputError, match="broken-archive"):
        read(PACKERS[suffix](b"It sold. " * 9)[:-3], "a")


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_stands_for_a_folder(project, pack):
    files = {
        "./in/b.txt.gz": gzip.compress(b"Ida met Ida"),
        "README": b"No",
        "__MACOSX/b": b"\0",
        "z.zip": zipped({"c": "Bo"}),
    }
    for each in project.articles.iterdir():
        each.unlink()
    (project.articles / "all").write_bytes(pack(files | {"photo": bytes(99)}))
    run = project.run()
    assert (run.docs, sorted(run.summary["skipped"])) == (["b", "c"], ["all/README", "all/__MACOSX/b"])
    assert [failure["source"] for failure in run.summary["failed"]] == ["all/photo"]
    assert json.loads((project.out / "chains.jsonl").read_text().splitlines()[0])["source"] == "all/in/b.txt.gz"
    assert "Ida</COREF> met" in (project.out / "response/all/in/b.txt").read_text()


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../a.txt", "/tmp/a.txt", "in/../../a.txt", "..\\a.txt", "C:\\a.txt", "a" * 300])
def test_a_path_outside_the_archive_is_refused(tmp_path, pack, name):
    assert outcomes(tmp_path, pack({name: b"It sold.", "z.txt": b"It sold."})) == ["unsafe-archive"]


def test_no_two_members_share_a_response(tmp_path):
    assert outcomes(tmp_path, tarred({"b": b"A", "./b": b"B", "b/c": b"C"})) == ["a/b", "a/again/b", "a/again~2/b/c"]


@pytest.mark.parametrize(
    "pack", [*PACKERS.values(), lambda data: zipped({"b": data}), lambda data: tarred({"b": data})]
)
def test_what_unpacks_beyond_reason_is_refused_before_any_article(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**20)
    assert outcomes(tmp_path, pack(b'{"text": "It sold."}\n' * 2**18)) == ["unpacks-too-far"]


def test_packing_within_packing_has_an_end(tmp_path):
    data = b"It sold."
    for _ in range(limits.MAX_PACKINGS + 1):
        data = zipped({"b": data})
    assert outcomes(tmp_path, data) == ["unpacks-too-far"]


def test_a_spreadsheet_is_no_archive(read):
    with pytest.raises(InputError, match="spreadsheet as CSV"):
        read(zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<a/>"}), "a.xlsx")
