"""Other systems' files, as they write them."""

import json

import pytest

import mucoref
from mucoref.pipeline.formats.brat import read_brat
from mucoref.pipeline.formats.conllu import read_conllu
from mucoref.pipeline.scoring.api import read_key

SENTENCES = [["Bo", "Lund", "-LRB-", "61", "-RRB-", "quit", "."], ["He", "lost", "his", "seat", "."]]
TOKENS = [token for sentence in SENTENCES for token in sentence]
TEXT = "Bo Lund (61) quit. He lost his seat."
RIGHT, WRONG = [[[0, 1], [7, 7], [9, 9]]], [[[7, 7], [9, 10]]]
KEY = {"doc_key": "nw/w/03_2", "sentences": SENTENCES, "clusters": RIGHT}
PIECES = {
    "sentences": [["[CLS]", "Bo", "Lu", "##nd", *TOKENS[2:7], "[SEP]"], ["[CLS]", *TOKENS[7:], "[SEP]"]],
    "subtoken_map": [0, 0, 1, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 9, 10, 11, 11],
    "predicted_clusters": [[[1, 3], [11, 11], [13, 13]]],
}
COREF = """<DOC DOCNO="nw/w/03@0003@w@nw@en@on">
<TEXT PARTNO="000">
<COREF ID="4" TYPE="IDENT">AT-AMP-T</COREF> said 0 <COREF ID="4" TYPE="IDENT">it</COREF> earned $ 0 *U* .
</TEXT>
<TEXT PARTNO="002">
<COREF ID="4" TYPE="IDENT"><COREF ID="9" TYPE="APPOS" SUBTYPE="HEAD">Bo Lund</COREF></COREF> -LRB- 61 -RRB- quit *T*-1 .
<COREF ID="4" TYPE="IDENT">*PRO*</COREF> <COREF ID="4" TYPE="IDENT">He</COREF> lost <COREF ID="4">his</COREF> seat /.
</TEXT>
</DOC>
"""


def lines(path, *records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def test_a_response_is_scored_on_its_predictions_and_a_key_on_its_clusters(tmp_path):
    both = lines(tmp_path / "out.jsonl", KEY | {"predicted_clusters": WRONG})
    key = lines(tmp_path / "key.jsonl", KEY)
    assert [mucoref.score(*sides)["muc"].f1 for sides in [(key, both), (both, both), (both, key)]] == [0, 0, 1]
    assert mucoref.score(key, lines(both, KEY | {"predicted_clusters": []}))["muc"].f1 == 0


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "clusters": [[[0, 7], None, [19, 21], [27, 30]]], "clusters_strings": [["Bo Lund", "He"]]},
        {"text": TOKENS, "clusters": [[[0, 2], [7, 8], [9, 10]]]},
        {"tokens": TOKENS, "speakers": ["Una"] * 12, "clusters": RIGHT},
        {"text": TEXT, "tokens": TOKENS, "clusters": RIGHT},
        {"tokens": TOKENS, "clusters_token_offsets": RIGHT, "clusters_char_offsets": None},
        PIECES,
    ],
)
def test_each_dialect_of_json_is_a_response_a_key_and_an_input(tmp_path, record):
    other = {"sentences": [["Rain", "fell", "."]], "clusters": []}
    key, file = lines(tmp_path / "key.jsonl", other | {"doc_key": "x"}, KEY), lines(tmp_path / "o.jsonl", record, other)
    result = mucoref.score(key, file)
    assert (result["conll"].f1, result.failures, result.without_response) == (1, [], [])
    assert mucoref.score(file, key)["conll"].f1 == 1
    assert mucoref.score(file, mucoref.run(file, tmp_path / "run", pipeline="penn"))["muc"].recall > 0


def test_ontonotes_markup_is_read_as_conll_has_it_and_pairs_with_e2e_names(tmp_path):
    (file := tmp_path / "w.coref").write_text(COREF)
    first, second = read_key(file)
    assert (first.doc, first.text, len(first.chains())) == ("nw/w/03", "AT&T said it earned $ 0 .", 1)
    assert [second.text[each.start : each.end] for each in second.mentions] == ["Bo Lund", "He", "his"]
    respelled = KEY | {"sentences": [SENTENCES[0], [*SENTENCES[1][:-1], "!"]]}
    result = mucoref.score(file, lines(tmp_path / "e2e.jsonl", respelled))
    assert (result.without_response, result.articles[1]["muc"].f1) == (["nw/w/03"], 1)
    assert mucoref.score(file, mucoref.run(file, tmp_path / "run", pipeline="penn")).failures == []


def test_a_heads_position_counts_empty_nodes():
    rows = [("1", "Una", "Entity=(e1--3"), ("1.1", "_", "_"), ("2", "tea", "_"), ("3", "too", "Entity=e1)")]
    [document] = read_conllu("\n".join("\t".join([n, form, *"_" * 7, misc]) for n, form, misc in rows), "k")
    assert document.text[slice(*document.mentions[0].head)] == "tea"


def brat_chains(annotations, text="Una shut the barn door; she slammed it"):
    document = read_brat(annotations, text, "a.ann")
    return [[document.text[m.start : m.end] for m in chain] for chain in document.chains() if chain[1:]]


@pytest.mark.parametrize("name", ["Coreference", "CO-REF", "IDENT", "anaphoric", "sameAs", "Alias_of", "COREF_CHAIN"])
def test_brat_relations_of_identity(name):
    assert brat_chains(f"T1\tM 0 3\tUna\nT2\tM 24 27\tshe\nR1\t{name} Arg1:T2 Arg2:T1") == [["Una", "she"]]


@pytest.mark.parametrize("name", ["Bridging_anaphora", "AssociativeAnaphor", "Near-identity", "non_coref", "Resident"])
def test_brat_relations_that_are_looser(name):
    assert brat_chains(f"T1\tM 0 3\tUna\nT2\tM 24 27\tshe\nR1\t{name} Arg1:T2 Arg2:T1") == []


@pytest.mark.parametrize(
    ("annotations", "chain"),
    [
        ("T1\tM 0 4\t\ufeffUna\nT2\tM 25 28\tshe\n*\tEquiv T1 T2", ["Una", "she"]),
        ("T1\tM 18 22;9 12\tdoor the\nT2\tM 36 38\tit\nT3\tM 3 3\t\n*\tEquiv T1 T2 T3", ["the barn door", "it"]),
        (
            "T1\tAct 4 8\tshut\nT2\tAct 28 35\tslammed\nE1\tAct:T1 \nE2\tAct:T2 Agent-Arg:T1\nA1\tPast E1\n"
            "R1\tCause Arg-1:E1 Arg-2:E2\nR2\tCoreference Arg1:E1 Arg2:E2\t\n#1\tAnnotatorNotes R2\tsure?",
            ["shut", "slammed"],
        ),
    ],
)
def test_legal_brat(annotations, chain):
    assert brat_chains(annotations) == [chain]


@pytest.mark.parametrize("content", [json.dumps([KEY]), json.dumps([KEY], indent=1), json.dumps(KEY, indent=1)])
def test_clusters_may_be_an_array_or_indented(tmp_path, content):
    (tmp_path / "a.json").write_text(content)
    assert [(each.doc, len(each.mentions)) for each in read_key(tmp_path / "a.json")] == [("nw/w/03_2", 3)]


def test_clusters_of_strings_get_the_way_to_offsets(tmp_path):
    lines(tmp_path / "key.jsonl", KEY)
    lines(tmp_path / "out.jsonl", {"text": TEXT, "clusters": [["Bo Lund", "He"]]})
    assert "as_strings=False" in str(mucoref.score(tmp_path / "key.jsonl", tmp_path / "out.jsonl").failures[0])


def test_a_brat_key_may_be_named_by_its_text(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "a.ann").write_text("T1\tM 0 7\tBo Lund\nT2\tM 19 21\tHe\n*\tCoreference T1 T2\n")
    assert [len(each.mentions) for each in read_key(tmp_path / "a.txt")] == [2]


def test_a_repeated_identifier_pairs_with_its_numbered_name(tmp_path):
    article = "<DOC>\n<DOCNO>a</DOCNO>\n<TEXT>\n{}\n</TEXT>\n</DOC>\n"
    texts = [TEXT, TEXT.replace("seat", "barn")]
    (tmp_path / "key.sgm").write_text("".join(map(article.format, texts)))
    records = ({"doc": doc, "text": text, "clusters": []} for doc, text in zip(("a", "a~2"), texts, strict=True))
    result = mucoref.score(tmp_path / "key.sgm", lines(tmp_path / "out.jsonl", *records))
    assert not (result.without_response or result.without_key or result.failures)
