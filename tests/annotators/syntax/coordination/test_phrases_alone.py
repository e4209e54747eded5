import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.pipeline.cli.main import main

MEAT = {
    "tokens": ["meat", "and", "poultry", "products"],
    "labels": ["C", "CC", "C", "S"],
    "expansion": ["meat products", "poultry products"],
}


def command(data, *arguments):
    return CliRunner().invoke(main, ["coordination", *arguments], input=data, catch_exceptions=False)


@pytest.mark.parametrize(
    ("phrase", "labels", "expansion"),
    [
        ("meat and poultry products", "C CC C S", "meat products|poultry products"),
        ("MEAT AND POULTRY PRODUCTS", "C CC C S", "MEAT PRODUCTS|POULTRY PRODUCTS"),
        ("president and chief executive", "C CC C C", "president|chief executive"),
        ("novels and travel books", "C CC C C", "novels|travel books"),
        ("the oil and gas industry", "S C CC C S", "the oil industry|the gas industry"),
        ("wheat, corn, and barley prices", "C CC C CC CC C S", "wheat prices|corn prices|barley prices"),
        ("both male and female workers", "S C CC C S", "male workers|female workers"),
        ("an apple or pear tree", "S C CC C S", "an apple tree|a pear tree"),
        ("liver but not kidney cells", "C CC CC C S", "liver cells|kidney cells"),
        ("short- and long-term loans", "C CC C S", "short-term loans|long-term loans"),
        ("a red car", "S S S", "a red car"),
        ("bread and", "S S", "bread and"),
    ],
)
def test_phrases_are_labelled_and_rebuilt(phrase, labels, expansion):
    resolved = mucoref.coordination(phrase)
    assert (resolved.labels, resolved.expansion) == (labels.split(), expansion.split("|"))


@pytest.mark.parametrize(
    ("phrase", "labels", "expansion"),
    [
        (
            "meat and poultry products and fruit and vegetable juices",
            "C CC C S CC C CC C S",
            "meat products|poultry products|fruit juices|vegetable juices",
        ),
        ("oil and gas companies and banks", "C CC C S CC C", "oil companies|gas companies|banks"),
        ("banks and oil and gas companies", "C CC C CC C S", "banks|oil companies|gas companies"),
        ("the mayor and the oil and gas industry", "C C CC S C CC C S", "the mayor|the oil industry|the gas industry"),
        (
            "copper and zinc mines, bread, and fruit juices",
            "C CC C S CC C CC CC C C",
            "copper mines|zinc mines|bread|fruit juices",
        ),
        ("Procter and Gamble shares and city bonds", "C CC C S CC C C", "Procter and Gamble shares|city bonds"),
        ("iron or steel or copper pipes", "C CC C CC C S", "iron pipes|steel pipes|copper pipes"),
        ("the cats and dogs and horses", "S C CC C CC C", "the cats|the dogs|the horses"),
    ],
)
def test_a_head_is_shared_only_within_its_own_top_level_conjunct(phrase, labels, expansion):
    resolved = mucoref.coordination(phrase)
    assert (resolved.labels, resolved.expansion) == (labels.split(), expansion.split("|"))


def test_a_part_that_a_baseline_leaves_unresolved_stands_for_itself():
    resolved = mucoref.coordination(
        "cat and dog owners and farm and town life", settings=["coordination=coordination_number"]
    )
    assert resolved.expansion == ["cat owners", "dog owners", "farm and town life"]


@pytest.mark.parametrize("phrase", ["Procter and Gamble shares", "Harlow and Finch Inc.", "Harlow & Finch shares"])
def test_a_company_is_not_rebuilt_as_two(phrase):
    assert mucoref.coordination(phrase).expansion == [phrase]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_line_gets_one_line_of_json(encoding):
    result = command("meat and poultry products\r\n\r\n café\u2028owners".encode(encoding), "--json")
    assert list(map(json.loads, result.stdout.splitlines())) == [
        MEAT,
        {"tokens": [], "labels": [], "expansion": [""]},
        {"tokens": ["café", "owners"], "labels": ["S", "S"], "expansion": ["café owners"]},
    ]


def test_no_input_gives_no_output():
    result = command(b"", "--json")
    assert (result.exit_code, result.stdout) == (0, "")


def test_plain_output_shows_labels_and_expansion():
    printed = command("meat and poultry products\n").stdout
    assert printed == "meat/C and/CC poultry/C products/S  =>  meat products | poultry products\n"


@pytest.mark.parametrize("options", [["--set=coordination=crff"], ["--encoding=runes"], ["--set=coordination=none"]])
def test_bad_settings_are_refused(options):
    result = command("cats and dogs\n", *options)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_file_that_is_no_model_is_refused(tmp_path):
    (tmp_path / "notes.npz").write_text("not a model")
    with pytest.raises(mucoref.MucorefError, match=r"notes\.npz is not a coordination model"):
        mucoref.coordination("cats and dogs", settings=[f"coordination.model={tmp_path / 'notes.npz'}"])


@pytest.mark.parametrize(
    ("phrase", "labels"),
    [("cat and dog owners", "C CC C S"), ("cats and dog owners", "C CC C C"), ("cat and dog owner", "S S S S")],
)
def test_number_agreement_decides_only_where_numbers_differ(phrase, labels):
    assert mucoref.coordination(phrase, settings=["coordination=coordination_number"]).labels == labels.split()


def test_the_wordnet_baseline_joins_the_more_similar_nouns():
    phrases = ["the cat and dog food", "trucks and farm vehicles", "zorbles and dog food"]
    choice = ["coordination=coordination_wordnet", "coordination.measure=res"]
    labels = [" ".join(each.labels) for each in mucoref.coordination_all(phrases, settings=choice)]
    assert labels == ["S C CC C S", "C CC C C", "S S S S"]


WORDS = st.sampled_from(["and", "or", "but", "not", ",", "-", "the", "old", "oil", "mills", "Ada", "of", "IL-2", "é"])


@settings(max_examples=25)
@given(st.lists(st.lists(WORDS, max_size=9), max_size=6))
def test_labels_are_well_formed_and_independent_of_other_lines(phrases):
    lines = list(map(" ".join, phrases))
    resolved = list(mucoref.coordination_all(lines))
    assert [each.tokens for each in resolved] == phrases
    for each in resolved:
        assert re.fullmatch(r"S*|S*C+(S*&+S*C+)+S*", "".join("&" if label == "CC" else label for label in each.labels))
    assert resolved == list(mucoref.coordination_all(lines[::-1]))[::-1]
