import json
from importlib.metadata import EntryPoint

import pytest

import mucoref
from mucoref.pipeline.engine.intake import read_files, shards_of
from mucoref.pipeline.errors import UsageError
from mucoref.pipeline.formats import limits, source, table
from mucoref.pipeline.formats.extracted import Extracted
from mucoref.pipeline.formats.folders import find_inputs
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.formats.settings import ReaderSettings

RECORDS = {
    "a.jsonl": lambda texts: "".join(json.dumps({"text": text}) + "\n" for text in texts),
    "a.json": lambda texts: json.dumps([{"text": text} for text in texts]),
    "a.csv": lambda texts: "text\n" + "\n".join(texts),
    "a.mbox": lambda texts: "".join(f"From a@b May 1 09:00:00 2001\nTo: a@b\n\n{text}\n" for text in texts),
}


def files_in(folder):
    inputs = find_inputs([folder])
    return read_files(inputs.files, ReaderSettings(), lambda _, error: pytest.fail(str(error)), inputs.leaves_out, [])


def messages(tmp_path, caplog, files):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    list(files_in(tmp_path))
    return caplog.messages


@pytest.mark.parametrize("name", RECORDS)
def test_the_first_shard_comes_before_a_file_of_records_is_read(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**20)
    (tmp_path / name).write_text(RECORDS[name](["It sold. " * 200] * 3000))
    shards = shards_of(files_in(tmp_path))
    first = next(shards)
    assert sum(entry.file.share / len(entry.file.articles) for entry in first) < 0.25
    assert len({entry.doc for shard in (first, *shards) for entry in shard}) == 3000


def test_a_response_that_is_written_in_parts_is_whole(project, monkeypatch):
    project.write("a.jsonl", RECORDS["a.jsonl"](["Ida met Ida"] * 9))
    project.run()
    whole = (project.out / "response/a.jsonl").read_bytes()
    (project.out / "response/a.jsonl").write_text("mine")
    monkeypatch.setattr(source, "PART_CHARACTERS", 400)
    project.run()
    assert (project.out / "response/a.jsonl").read_bytes() == whole
    assert (project.out / "edited/1/a.jsonl").read_text() == "mine"


def test_guessed_encodings_are_announced_once(tmp_path, caplog):
    declared = '<?xml version="1.0" encoding="ISO-8859-2"?><text>Łódź</text>'.encode("iso-8859-2")
    files = {"a": "café".encode("cp1252"), "b": "“a”".encode() + b"\xa3", "c": "café".encode(), "d": declared}
    [message] = messages(tmp_path, caplog, files)
    assert "guessed for a (cp1252), b (utf-8)." in message
    assert "--encoding" in message


@pytest.mark.parametrize(
    ("text", "is_foreign"),
    [
        ("Der Müller hat gestern seine alte Scheune verkauft, weil er nicht mehr in der Stadt wohnen will.", True),
        ("El molinero vendió ayer su viejo granero porque ya no quiere vivir en la ciudad con sus hijos.", True),
        ("De molenaar heeft gisteren zijn oude schuur verkocht, want hij wil niet meer in de stad wonen.", True),
        ("Мельник вчера продал свой старый амбар.", True),
        ("磨坊主昨天卖掉了他的旧谷仓，因为他不想住在城里。", True),
        ("Prices rose sharply last week, leaving many small farmers unable to buy seed for next season.", False),
        ("Shr 34 cts vs 12 cts Net 8 mln dlrs vs loss 2 mln excludes tax credits, sale gains, avg shrs 9", False),
        ("Zoë flew to 北京.", False),
    ],
)
def test_text_that_is_not_english_is_named(tmp_path, caplog, text, is_foreign):
    found = messages(tmp_path, caplog, {"a.txt": text.encode()})
    assert ["English" in message and "a.txt" in message for message in found] == [True] * is_foreign


SHOUTS = table.Format(
    "shouts",
    lambda source: source.opening.startswith("!"),
    lambda source: (Extracted(line[1], plain_article(line[2:].split(" ", 1)[1])) for line in source.lines()),
)


@pytest.fixture
def plugged(monkeypatch):
    point = EntryPoint("shouts", f"{__name__}:SHOUTS", "mucoref.formats")
    monkeypatch.setattr(table, "entry_points", lambda group: [point] * (group == point.group))
    table.formats.cache_clear()
    yield
    table.formats.cache_clear()


def test_a_plug_in_adds_a_format_and_its_fault_costs_one_file(project, plugged):
    project.write("good", "!x Ida met Ida\n!y Bo")
    project.write("bad", "!")
    run = project.run()
    assert {"x", "y"} <= set(run.docs)
    assert [failure["source"] for failure in run.summary["failed"]] == ["bad"]


def test_a_format_can_be_named(tmp_path):
    (tmp_path / "a.csv").write_text("Ida left, and she won.")
    assert mucoref.run(tmp_path / "a.csv", tmp_path / "run", settings=["reader.format=text"]).docs == ["a"]
    with pytest.raises(UsageError, match="Did you mean 'text'"):
        mucoref.run(tmp_path / "a.csv", tmp_path / "run", settings=["reader.format=txt"])


def test_records_without_identifiers_get_one_message(tmp_path, caplog):
    (tmp_path / "a.csv").write_text(RECORDS["a.csv"](["Bo won."] * 3))
    assert [entry.doc for shard in shards_of(files_in(tmp_path)) for entry in shard] == ["a", "a~2", "a~3"]
    (message,) = caplog.messages
    assert message.startswith("Articles of a.csv have no identifier")
