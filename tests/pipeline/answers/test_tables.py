import csv
import json

import pytest
from click.testing import CliRunner

import mucoref
from mucoref.pipeline.cli.main import main

FILES = {
    "a.txt": "Norvale Power Systems Inc <NVPS> shut a mill. It lost money. Rain fell. "
    '"=Sales will grow," Nora Quill said.',
    "b.sgm": "<DOC><DOCNO>1</DOCNO><TEXT>Rain fell.</TEXT></DOC><DOC><DOCNO>b</DOCNO><TEXT>\n"
    "Shares in NPS fell. Nora Quill said that she would stay.</TEXT></DOC>",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("articles")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return mucoref.run(folder, tmp_path_factory.mktemp("run"), settings=["chains.singletons=true"])


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rows(*arguments):
    return [json.loads(line) for line in command(*arguments, "--json").stdout.splitlines()]


def test_entities_are_merged_across_articles(run):
    firm, person = rows("entities", run.path)
    assert sorted(firm.pop("aliases")) == ["NPS", "NVPS"]
    assert firm == {"name": "Norvale Power Systems Inc", "type": "corporation", "mentions": 4, "documents": ["a", "b"]}
    assert (person["name"], person["documents"]) == ("Nora Quill", ["a", "b"])
    assert "Norvale Power Systems Inc (" in command("entities", run.path).stdout


def test_find_takes_any_name_and_counts_the_source(run):
    found = rows("find", run.path, "nvps")
    assert [each["text"] for each in found] == [FILES["a.txt"][:45], "It lost money.", "Shares in NPS fell."]
    assert FILES["b.sgm"][found[-1]["start"] : found[-1]["end"]] == found[-1]["text"]
    unknown = command("find", run.path, "Nora Quil")
    assert unknown.exit_code == 2 and "Did you mean 'Nora Quill'" in unknown.stderr


def test_a_csv_keeps_text_as_text_and_overwrites_nothing(run, tmp_path):
    out = tmp_path / "quotes.csv"
    assert command("quotes", run.path, "--out", out).exit_code == 0
    table = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [(each["speaker"], each["text"]) for each in table] == [
        ("Nora Quill", "'=Sales will grow,"),
        ("Nora Quill", "she would stay"),
    ]
    assert [each._asdict() for each in run.quotes] == rows("quotes", run.path)
    assert command("entities", run.path, "--out", out).exit_code == 2
    assert [each.name for each in tmp_path.iterdir()] == ["quotes.csv"] and "Sales will grow" in out.read_text("utf-8")


def test_chunks_are_exported(run, tmp_path):
    assert command("export", run.path, "--format", "chunks", "--out", tmp_path, "--max-words", 8).exit_code == 0
    second = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[1])
    assert second == {"doc": "a", "text": "Norvale Power Systems Inc lost money. Rain fell.", "start": 46, "end": 71}
    assert command("export", run.path, "--format", "csv", "--out", tmp_path, "--max-words", 8).exit_code == 2


def test_singletons_reach_the_chains_file_and_the_response(run):
    record = json.loads((run.path / "chains.jsonl").read_text().splitlines()[1])
    assert [[each["text"] for each in chain] for chain in record["mentions"]] == [["Rain"]]
    assert ">Rain</COREF>" in (run.path / "response/b.sgm").read_text()


def test_find_ignores_accents_and_takes_a_surname_with_one_bearer(run):
    assert rows("find", run.path, "Nóra Qüill") == rows("find", run.path, "Nora Quill") != []
    assert rows("find", run.path, "quill") == rows("find", run.path, "Nora Quill")
    assert "Did you mean" not in command("find", run.path, "").stderr


def test_find_asks_which_bearer_of_a_surname_is_meant(tmp_path):
    (tmp_path / "a.txt").write_text("Nora Quill hired Oscar Quill.")
    answer = command("find", mucoref.run(tmp_path / "a.txt", tmp_path / "run").path, "Quill")
    assert answer.exit_code == 2 and "'Nora Quill' or 'Oscar Quill'" in answer.stderr


@pytest.mark.parametrize("name", ["entities.json", "entities.XLSX"])
def test_csv_is_not_written_under_the_name_of_another_format(run, tmp_path, name):
    refused = command("entities", run.path, "--out", tmp_path / name)
    assert refused.exit_code == 2 and "--json" in refused.stderr
    assert not list(tmp_path.iterdir())
