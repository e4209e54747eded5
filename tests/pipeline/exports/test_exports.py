import csv
import json

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.pipeline.errors import InputError, UsageError
from mucoref.pipeline.formats.brat import read_brat
from mucoref.pipeline.formats.file_names import file_stems
from mucoref.pipeline.formats.mention_table import as_text
from mucoref.pipeline.shipped import resource

WITH_CHAINS = ["conll", "conllu", "brat", "jsonl", "csv"]
WORDS = ["Ida Prowse", "she", "her", "Tarvell Corp.", "it", "'s", "the mill", "said", "sold", ".", ",", "(", ")", "#"]
ODD_WORDS = ["\r\n", "\n\n", "🎉", "“", "_", "=1+1", "\u00a0", "&amp;", "|"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return mucoref.run(resource("samples/articles"), tmp_path_factory.mktemp("exports") / "run", pipeline="penn")


def assert_scores_one(run, folder):
    result = mucoref.score(run.path, folder, match="exact")
    assert not result.failures
    assert (result["conll"].f1, result["mentions"].f1) == (1, 1)


@pytest.mark.parametrize("format", WITH_CHAINS)
def test_an_export_scores_one_against_its_run(run, tmp_path, format):
    mucoref.export(run, format, tmp_path)
    assert_scores_one(run, tmp_path)


@settings(max_examples=25)
@given(st.lists(st.sampled_from(WORDS * 3 + ODD_WORDS), max_size=40))
def test_any_text_survives_export_and_import(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("any")
    (folder / "a b.txt").write_bytes(" ".join(["Ida Prowse said she won.", *words]).encode())
    run = mucoref.run(folder / "a b.txt", folder / "run", pipeline="penn")
    for format in WITH_CHAINS:
        mucoref.export(run, format, folder / format)
        assert_scores_one(run, folder / format)


def test_real_news_survives_export_and_import(data, tmp_path):
    inputs = [data / "sgml/ieer/APW_19980314", data / "sgml/reuters21578/reut2-021.sgm"]
    run = mucoref.run(inputs, tmp_path / "run", pipeline="penn")
    for format in WITH_CHAINS:
        mucoref.export(run, format, tmp_path / format)
        assert_scores_one(run, tmp_path / format)


def test_conllu_has_trees_that_another_reader_accepts(run, tmp_path):
    mucoref.export(run, "conllu", tmp_path)
    sentences = conllu.parse((tmp_path / "sample-ferry.conllu").read_text())
    assert sentences[-1].metadata["text"] == "Corrow Sound said it would run one boat a day."
    root = sentences[-1].to_tree().token
    assert (root["form"], root["upos"], root["xpos"]) == ("said", "VERB", "VBD")
    assert mucoref.score(tmp_path, run.path, match="head")["muc"].f1 == 1


def test_jsonl_spans_are_first_and_last_token(run, tmp_path):
    mucoref.export(run, "jsonl", tmp_path)
    record = json.loads((tmp_path / "sample-tarnwick.jsonl").read_text())
    first, last = record["clusters"][0][1]
    assert record["tokens"][first : last + 1] == ["Tarnwick", "Glass", "Corp."]


def test_csv_has_a_row_for_each_mention(run, tmp_path):
    mucoref.export(run, "csv", tmp_path)
    rows = list(csv.DictReader((tmp_path / "sample-tarnwick.csv").open(encoding="utf-8-sig")))
    assert len(rows) == len(run["sample-tarnwick"].mentions)
    assert ("she", "person", "pronouns") in [(row["text"], row["type"], row["layer"]) for row in rows]


@pytest.mark.parametrize("text", ["=cmd()", "+1", "-A1", "@SUM(A1)", "\t=1", "03/14/96", "007", "$4.50", "1e5", "'t"])
def test_text_stays_text_in_a_spreadsheet(text):
    assert as_text(text) == f"'{text.strip()}"


def test_resolved_text_is_one_file_an_article(run, tmp_path):
    mucoref.export(run, "resolved", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"{doc}.txt" for doc in sorted(run.docs)]
    assert "Brellin Foods Inc. would pay in cash" in (tmp_path / "sample-orchard.txt").read_text()


def test_a_corrected_brat_file_is_a_key_and_is_not_overwritten(run, tmp_path):
    mucoref.export(run, "brat", tmp_path)
    mucoref.export(run, "brat", tmp_path)
    path = tmp_path / "sample-ferry.ann"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]), newline="\r\n")
    muc = mucoref.score(tmp_path, run.path)["muc"]
    assert muc.recall == 1 > muc.precision
    with pytest.raises(UsageError, match=r"sample-ferry\.ann exists"):
        mucoref.export(run, "brat", tmp_path)
    mucoref.export(run, "brat", tmp_path, overwrite=True)
    assert_scores_one(run, tmp_path)


def test_brat_relations_join_chains_whatever_the_line_ends():
    spans = "T1\tPer 0 3\tIda\nT2\tPer 9 12\tShe\nT3\tPer 17 20\ther\n"
    document = read_brat(f"{spans}R1\tCoref Arg1:T3 Arg2:T1\t\n", "Ida won.\r\nShe saw her", "a.ann")
    assert [mention[:3] for mention in document.mentions] == [(0, 3, 0), (9, 12, 1), (17, 20, 0)]


@pytest.mark.parametrize("line", ["T1\tM 0 3\tIda", "T2\tM 1 3\tIda", "T2\tM x", "*\tCoreference T1 T9", "R1\tCoref"])
def test_a_broken_brat_file_is_named_with_its_line(line):
    with pytest.raises(InputError, match=r"a\.ann, line 2"):
        read_brat(f"T1\tM 0 3\tIda\n{line}", "Ida won.", "a.ann")


@given(st.lists(st.text() | st.sampled_from(["..", "../x", "a", "A", "a~2", "CON", "é" * 300]), max_size=6))
def test_file_names_are_distinct_and_stay_in_their_folder(docs):
    stems = list(file_stems(docs))
    assert len({stem.casefold() for stem in stems}) == len(docs)
    assert not [stem for stem in stems if stem[0] == "." or set(stem) & set("/\\\0") or len(stem.encode()) > 210]


@pytest.mark.parametrize(("doc", "cell"), [("11007", "11007"), ("007-1.5", "007-1.5"), ("=A1", "'=A1"), ("'t", "''t")])
def test_a_csv_identifier_can_be_joined_unless_it_could_be_a_formula(tmp_path, doc, cell):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": doc, "text": "Ida Prowse said she won."}))
    run = mucoref.run(tmp_path / "a.jsonl", tmp_path / "run", pipeline="penn")
    [path] = mucoref.export(run, "csv", tmp_path / "csv")
    assert {row["doc"] for row in csv.DictReader(path.open(encoding="utf-8-sig"))} == {cell}
    assert_scores_one(run, tmp_path / "csv")
