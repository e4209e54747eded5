import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.annotators.common.schemas.linker import LINKER
from mucoref.annotators.linking.linker.forest import trait_matrix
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
        assert link.layer == "linker" and 0.3 <= link.probability <= 1
        assert link.evidence == "the rule is trusted" or len(re.findall(r"=\S+ [+-]\d\.\d", link.evidence)) == 3


def test_the_threshold_trades_links_for_certainty():
    loose, strict = (mucoref.resolve(STORY, settings=[f"linker.threshold={each}"]) for each in (0.1, 0.85))
    assert len(strict.links) < len(loose.links)
    assert all(link.probability >= 0.85 for link in strict.links)
    assert any(each.rule == "below-threshold" for each in strict.judgements)


@pytest.mark.parametrize("setting", ["linker.threshold=1.5", "linker.trusted={value: 2}"])
def test_a_probability_above_one_is_refused(setting):
    with pytest.raises(mucoref.MucorefError, match="less than or equal to 1"):
        mucoref.resolve(STORY, settings=[setting])


def test_a_name_is_found_far_beyond_the_window_even_without_the_rules():
    text = f"Ida Prowse bought a mill. {FILLER * 60}Ida Prowse sold a barge."
    assert ["Ida Prowse", "Ida Prowse"] in chains(text)
    assert ["Ida Prowse", "Ida Prowse"] in chains(text, "names=none", "linker.threshold=0.1")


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


def test_a_trusted_rule_keeps_what_the_corpora_do_not_mark():
    text = "Quarterly revenue rose to $4 million."
    assert [link.rule for link in mucoref.resolve(text).links] == ["value"]
    assert chains(text, "linker.trusted={}") == chains(text, scheme="ontonotes") == []


@pytest.mark.parametrize(("scheme", "is_trusted"), [("muc7", True), ("ontonotes", False)])
def test_two_spellings_of_a_date_are_trusted_only_under_muc(scheme, is_trusted):
    article = mucoref.resolve("The vote is on Mar. 3. Tarvell hired a clerk. The fair opens on March 3.", scheme=scheme)
    verdicts = [each for each in article.judgements if each.rule == "same-date"]
    assert any(each.layer == "names" for each in verdicts)
    assert any(each.evidence == "the rule is trusted" for each in verdicts) == is_trusted


def test_it_runs_without_any_rule_layer():
    off = [f"{layer}=none" for layer in ("names", "patterns", "descriptions", "pronouns", "quotes", "pleonastic")]
    assert chains("Ida Prowse said she would stay.", *off) == [["Ida Prowse", "she"]]


def test_the_rules_stand_in_where_the_linker_is_missing():
    assert chains(STORY, "linker=none") == [
        [STORY[each.min_start : each.min_end] for each in chain]
        for chain in mucoref.resolve(STORY, pipeline="penn", settings=["mentions=learned_mentions"]).chains
    ]


@settings(max_examples=10)
@given(st.lists(st.sampled_from([*STORY.split(". "), "", "He left", FILLER]), min_size=1, max_size=4))
def test_an_article_does_not_depend_on_its_neighbours(texts):
    together = [article.rows(LINKER.name) for article in mucoref.resolve_all(texts)]
    assert together == [mucoref.resolve(text).rows(LINKER.name) for text in texts]


def test_the_stored_forest_answers_as_scikit_learn_does(monkeypatch):
    from sklearn.ensemble import HistGradientBoostingClassifier as Booster

    boosters, fit = [], Booster.fit
    monkeypatch.setattr(Booster, "fit", lambda self, *data: boosters.append(self) or fit(self, *data))
    random = np.random.default_rng(0)
    traits = {name: random.integers(0, 9, 400) for name in "xyz"}
    forest = fit_forest(traits, (traits["x"] * traits["y"] + random.integers(0, 9, 400) > 20).astype(int), np.ones(400))
    assert forest.logits(traits) == pytest.approx(boosters[0].decision_function(trait_matrix(traits, "xyz")), abs=1e-4)
