import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.annotators.common.schemas.linker import LINKER
from mucoref.annotators.linking.linker.annotator import SHIPPED_MODEL
from mucoref.annotators.linking.linker.forest import input_matrix
from mucoref.annotators.linking.linker.model import Model
from mucoref.annotators.linking.linker.training import fit_forest

STORY = (
    "Tarvell Mills Inc said it would close its Duluth plant. The company blamed weak demand. "
    "Ida Prowse, its president, said she regretted the decision. Mrs. Prowse joined Tarvell in 1990."
)
FILLER = "Rain fell on the hills and a train crossed a bridge. "


def chains(text, *settings, scheme=None):
    article = mucoref.resolve(text, settings=settings, scheme=scheme)
    return [[article.text[each.min_start : each.min_end] for each in chain] for chain in article.chains]


def test_a_news_story_has_its_company_and_its_person():
    company, person = chains(STORY)
    assert company == ["Tarvell Mills Inc", "it", "its", "company", "its", "Tarvell"]
    assert person == ["Ida Prowse", "president", "she", "Prowse"]


def test_ontonotes_leaves_an_appositive_unlinked():
    assert chains(STORY, scheme="ontonotes")[1] == ["Ida Prowse", "she", "Prowse"]


def test_each_link_has_a_probability_and_its_heaviest_features():
    links = mucoref.resolve(STORY).links
    assert len(links) >= 8
    for link in links:
        assert link.layer == "linker" and 0.35 <= link.probability <= 1
        assert len(re.findall(r"=\S+ [+-]\d\.\d", link.evidence)) == 3


def test_the_threshold_trades_links_for_certainty():
    loose, strict = (mucoref.resolve(STORY, settings=[f"linker.threshold={each}"]) for each in (0.1, 0.97))
    assert len(strict.links) < len(loose.links)
    assert all(link.probability >= 0.97 for link in strict.links)
    assert any(each.rule == "below-threshold" for each in strict.judgements)


@pytest.mark.parametrize("setting", ["linker.threshold=1.5", "linker.trusted={value: 2}"])
def test_a_probability_above_one_is_refused(setting):
    with pytest.raises(mucoref.MucorefError, match="less than or equal to 1"):
        mucoref.resolve(STORY, settings=[setting])


def test_a_name_is_found_far_beyond_the_window_even_without_the_rules():
    text = f"Ida Prowse bought a mill. {FILLER * 60}Ida Prowse sold a barge."
    assert ["Ida Prowse", "Ida Prowse"] in chains(text)
    assert ["Ida Prowse", "Ida Prowse"] in chains(text, "names=none")


def test_a_veto_holds_at_any_threshold():
    text = "Mr. Varden arrived on Monday. Varden spoke first. Mrs. Varden arrived later."
    article = mucoref.resolve(text, settings=["linker.threshold=0"])
    assert any(each.verdict == "veto" for each in article.judgements)
    assert not [chain for chain in article.chains if {"Mr. Varden", "Mrs. Varden"} <= {each.text for each in chain}]


def test_no_chain_holds_both_he_and_she():
    text = "The doctor said he was late. The doctor said she was early. The doctor said he was sorry."
    assert not [chain for chain in chains(text, "linker.threshold=0") if {"he", "she"} <= set(chain)]


def test_an_occupation_is_as_likely_to_be_he_as_she():
    def probability(job, pronoun):
        [link] = mucoref.resolve(f"The {job} said {pronoun} was tired.").links
        return link.probability

    for job in ("nurse", "engineer", "secretary"):
        assert probability(job, "he") == pytest.approx(probability(job, "she"), abs=0.05)


def test_the_labels_of_a_table_are_not_linked():
    assert chains("Oper shr loss five cts vs loss 50 cts\n\nNet loss 3,862 vs loss 15,900\n\nNet loss 30 vs 51") == []


def test_a_quantity_and_its_value_are_linked_by_the_convention_of_muc():
    text = "Quarterly revenue rose to $4 million."
    assert [link.rule for link in mucoref.resolve(text).links] == ["value"]
    assert chains(text, "chains.conventions=[]") == chains(text, scheme="ontonotes") == []


def test_a_rule_that_the_user_trusts_has_at_least_that_probability():
    article = mucoref.resolve(STORY, settings=["linker.trusted={surname: 1}", "linker.threshold=1"])
    assert "surname" in [link.rule for link in article.links]


@pytest.mark.parametrize(
    ("setting", "meant"), [("linker.trusted={surnmae: 1}", "surname"), ("chains.conventions=[valeu]", "value")]
)
def test_a_misspelt_rule_is_refused(setting, meant):
    with pytest.raises(mucoref.MucorefError, match=f"Did you mean '{meant}'"):
        mucoref.resolve(STORY, settings=[setting])


def test_any_rule_that_makes_a_link_can_be_trusted():
    text = f'{STORY} Halvex Plc <HLVX.L>, a mill, left Ohio on May 3. "We saw you in Ohio on May 3," the mill said.'
    rules = {each.rule for each in mucoref.resolve(text, pipeline="penn").judgements if each.verdict == "link"}
    assert {"ticker", "same-place", "same-date", "speaker"} <= rules
    assert mucoref.resolve(text, settings=[f"linker.trusted={dict.fromkeys(rules, 1)}"]).chains


@pytest.mark.parametrize(("short", "full"), [("Mar. 3", "March 3"), ("Sept 14", "September 14")])
def test_two_spellings_of_a_date_are_linked(short, full):
    assert chains(f"The vote is on {short}. Rain is expected on {full}.") == [[short, full]]


def test_a_noun_can_take_up_a_verb_under_ontonotes():
    text = "Tarvell agreed to buy a mill. The agreement surprised analysts."
    assert chains(text, scheme="ontonotes") == [["agreed", "agreement"]]
    assert chains(text) == []


def test_the_shipped_model_has_seen_the_rules_that_write_its_evidence():
    verdicts = [each for each in mucoref.resolve(STORY).judgements if each.layer != "linker"]
    assert len(verdicts) > 5 and {each.rule for each in verdicts} <= set(Model.load(SHIPPED_MODEL).features.rules)


def test_a_model_that_needs_an_attribute_which_is_gone_is_refused(tmp_path):
    model = Model.load(SHIPPED_MODEL)
    replace(model, features=replace(model.features, alone=["a.colour"])).save(tmp_path / "old.npz")
    with pytest.raises(mucoref.MucorefError, match="attribute 'colour'"):
        mucoref.resolve(STORY, settings=[f"linker.model={tmp_path / 'old.npz'}"])


def test_it_runs_without_any_rule_layer():
    off = [f"{layer}=none" for layer in ("names", "patterns", "descriptions", "pronouns", "quotes", "pleonastic")]
    assert chains("Ida Prowse said she would stay.", *off) == [["Ida Prowse", "she"]]


def test_the_rules_stand_in_where_the_linker_is_missing():
    assert chains(STORY, "linker=none") == [
        [STORY[each.min_start : each.min_end] for each in chain]
        for chain in mucoref.resolve(STORY, pipeline="penn").chains
    ]


@settings(max_examples=10)
@given(st.lists(st.sampled_from([*STORY.split(". "), "", "He left", FILLER]), min_size=1, max_size=4))
def test_an_article_does_not_depend_on_its_neighbours(texts):
    together = [article.rows(LINKER.name) for article in mucoref.resolve_all(texts)]
    assert together == [mucoref.resolve(text).rows(LINKER.name) for text in texts]


def test_the_stored_forest_answers_as_lightgbm_does(monkeypatch):
    import lightgbm

    boosters, train = [], lightgbm.train
    monkeypatch.setattr(lightgbm, "train", lambda *data: boosters.append(train(*data)) or boosters[0])
    random = np.random.default_rng(0)
    values = {name: random.integers(0, 9, 400) for name in "xyz"}
    inputs, labels = input_matrix(values, "xyz"), values["x"] * values["y"] + random.integers(0, 9, 400) > 20
    forest = fit_forest(list(values), inputs, labels.astype(int), np.ones(400))
    assert forest.logits(values) == pytest.approx(boosters[0].predict(inputs, raw_score=True), abs=1e-4)


@pytest.mark.parametrize("block", [1, 7])
def test_links_do_not_depend_on_how_many_mentions_are_ranked_at_a_time(monkeypatch, block):
    def judgements():
        return mucoref.resolve(f"{STORY} {FILLER}{STORY}", settings=["linker.trusted={surname: 0.99}"]).judgements

    at_once = judgements()
    monkeypatch.setattr("mucoref.annotators.linking.linker.annotator.BLOCK", block)
    assert judgements() == at_once != []
