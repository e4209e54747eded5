import json
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from mucoref.resources.recipes.labels import store
from mucoref.resources.recipes.labels.__main__ import main
from mucoref.resources.recipes.labels.inline import read_marked
from mucoref.resources.recipes.labels.record import Refusal, split_of
from mucoref.resources.recipes.labels.standoff import numbered, read_chains, sentences

TEXT = "Tarvell Corp, a maker of boilers, said it sold the mill that it\nonce leased. Tarvell is a giant. "
TEXT += "Ida met Eva. They left."


def words(text, groups):
    return [[text[start:end] for start, end in group] for group in groups]


def test_a_repeated_pronoun_is_shown_with_its_count():
    assert numbered(TEXT).splitlines()[0].endswith("said it#1 sold the mill that it#2 once leased.")


def test_chains_become_offsets_with_their_further_kinds():
    lines = ["1:Tarvell Corp = a maker ~ boilers | 1:it#2 | 2:Tarvell | 2p:a giant", "3:They > 3:Ida | 3:Eva"]
    record = read_chains(TEXT, lines).record("story", "raw/some.jsonl.xz")
    assert "text" not in record and record["clusters"][0][1][0] == TEXT.index("it\nonce")
    assert words(TEXT, record["clusters"]) == [["Tarvell Corp, a maker of boilers", "it", "Tarvell"]]
    assert words(TEXT, record["appositions"])[0][1:] == ["Tarvell Corp", "a maker of boilers"]
    assert words(TEXT, record["predicates"]) == [["Tarvell", "a giant"]]
    assert words(TEXT, record["plurals"]) == [["They", "Ida", "Eva"]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2:Tarvel | 1:it#1", "not found: 2:Tarvel"),
        ("9:Tarvell", "not found"),
        ("2:Tarvell | 1:it", "several places"),
        ("1:the mill that | 1:that it#2 once", "cross"),
        ("2:Tarvell | 2:Tarvell", "twice"),
    ],
)
def test_what_cannot_be_placed_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_chains(TEXT, [line])


def test_a_count_inside_a_phrase_is_that_of_its_pronoun():
    text = "She told her son that her aunt met her son."
    [[label]] = read_chains(text, ["1:her#3 son"]).chains
    assert label.span[0] == text.rindex("her son")


@given(st.text('Abc de.\n?"', max_size=60))
def test_the_numbered_sentences_lose_no_word(text):
    assert "".join("".join(text[start:end] for start, end in sentences(text)).split()) == "".join(text.split())


def test_a_written_text_gives_keys_in_both_schemes():
    record = read_marked(
        r"[1 {Ida}, {a chemist}], is [1p a cook] \[sic\]. [1 She] met [2 Eva]. [3=1+2 They] left."
    ).record("mail-001", None)
    assert record["text"] == "Ida, a chemist, is a cook [sic]. She met Eva. They left."
    ontonotes, muc = (store.key_of_record(record, scheme) for scheme in ("ontonotes", "muc"))
    assert [record["text"][each.start : each.end] for each in ontonotes.mentions] == ["Ida, a chemist", "She"]
    assert len(muc.mentions) == 4 and len({each.chain for each in muc.mentions}) == 1


@pytest.mark.parametrize("marked", ["[1 Ida", "Ida]", "[1 {Ida]}", "[1=2+3 They]"])
def test_broken_brackets_are_refused(marked):
    with pytest.raises(Refusal):
        read_marked(marked)


def test_take_lists_the_pronouns_left_over_and_pack_files_by_genre(tmp_path):
    (tmp_path / "mine.txt").write_text("@@ mail-001\n[1 Ida] said [1 she] had met him.\n@@ mail-002\n[1 Eva\n")
    done = CliRunner().invoke(main, ["take", str(tmp_path / "mine.txt")])
    assert done.exit_code == 1 and "left over in mail-001: 'him.'" in done.output and "REFUSED mail-002" in done.output
    CliRunner().invoke(main, ["pack", str(tmp_path / "mine.jsonl"), "--out", str(tmp_path)])
    assert store.load(tmp_path) == [json.loads((tmp_path / "mine.jsonl").read_text())]
    assert (tmp_path / "written-mail.jsonl.xz").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_take_reads_a_file_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "mine.txt").write_text("@@ a\n[1 Zoë] left.\n[1 She] ran.\n", encoding, newline="\r\n")
    assert CliRunner().invoke(main, ["take", str(tmp_path / "mine.txt")]).exit_code == 0
    record = json.loads((tmp_path / "mine.jsonl").read_text())
    assert (record["text"], record["clusters"]) == ("Zoë left.\nShe ran.\n", [[[0, 3], [10, 13]]])


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "@@ NAME"), ("[1 Ida] and [1 her] son\n@@ b\nNo.\n", "@@ NAME"), ("@@ a\nYes.\n@@ a\nNo.\n", "named 'a'")],
)
def test_take_drops_no_text_in_silence(tmp_path, content, message):
    (tmp_path / "mine.txt").write_text(content)
    done = CliRunner().invoke(main, ["take", str(tmp_path / "mine.txt")])
    assert done.exit_code == 1 and message in done.output and not (tmp_path / "mine.jsonl").exists()


@pytest.mark.parametrize(("source", "message"), [(".", "has no text 'a'"), ("absent", "does not exist")])
def test_show_names_what_it_cannot_find(tmp_path, source, message):
    done = CliRunner().invoke(main, ["show", str(tmp_path / source), "a"])
    assert done.exit_code == 2 and message in done.output


def test_the_labels_have_their_size_and_hold_no_text_of_a_corpus():
    records = store.load()
    sizes = Counter()
    for record in records:
        assert ("text" in record) != ("source" in record)
        sizes["written" if "text" in record else "corpus"] += record["words"]
        sizes[split_of(record["doc"])] += 1
    assert sizes["corpus"] >= 350_000 and sizes["written"] >= 150_000
    assert 0.08 < sizes["dev"] / len(records) < 0.12 and len({record["doc"] for record in records}) == len(records)


def test_every_label_still_fits_its_text(data):
    for record in store.load():
        spans = words(store.text_of(record), record["clusters"])
        assert all(each and each == each.strip() for chain in spans for each in chain), record["doc"]
