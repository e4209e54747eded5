from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mucoref
from mucoref.annotators.linking.common.candidates import RULE_LAYERS, candidates_of
from mucoref.annotators.linking.common.decoder import LINKED, Offer, decode
from mucoref.pipeline.layers import links
from mucoref.pipeline.partition import Partition


@pytest.fixture(scope="module")
def read(annotated):
    def candidates(text):
        [article] = candidates_of(annotated(text, *RULE_LAYERS).shard, list(map(links, RULE_LAYERS)))
        return article, [article.scene.syntax.text(each.start, each.end) for each in article.scene.mentions]

    return candidates


def decoded(article, offers):
    return decode(article, [np.array([offer[field] for offer in offers]) for field in range(3)], 0.4)


def verdicts(read, text, *offers):
    article, words = read(text)
    made = [Offer(chance, len(words) - 1 - words[::-1].index(one), words.index(other)) for chance, one, other in offers]
    return [verdict for _, verdict in sorted(decoded(article, made))]


@pytest.mark.parametrize(
    ("text", "anaphor", "antecedent", "reason"),
    [
        ("Orrin Mills sold its warehouse.", "its", "its warehouse", "vetoed"),
        ("She thanked Nora's sister.", "Nora", "Nora 's sister", "vetoed"),
        ("That grey van was theirs.", "theirs", "That grey van", "vetoed"),
        ("He arrived. Then she left.", "she", "He", "genders-differ"),
        ("Ida Prowse: I agree.\n\nTom Lund: So do I, gladly.\n\nIda Prowse: Good.", "I", "I", "speakers-differ"),
    ],
)
def test_even_a_certain_link_must_leave_a_possible_entity(read, text, anaphor, antecedent, reason):
    assert verdicts(read, text, (1, anaphor, antecedent)) == [reason]


def test_the_surer_of_two_links_that_clash_wins(read):
    text = "The clerk arrived. He sat. Then she left."
    assert verdicts(read, text, (0.6, "He", "The clerk"), (0.9, "she", "The clerk")) == ["genders-differ", LINKED]


def test_a_pronoun_has_one_antecedent_and_an_unlikely_one_none(read):
    text = "A clerk met a porter. He left a note. It was short."
    offers = (0.5, "He", "A clerk"), (0.45, "He", "a porter"), (0.2, "It", "a note")
    assert verdicts(read, text, *offers) == [LINKED, "less-likely", "below-threshold"]


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.integers(0, 6))))
def test_no_offers_join_an_owner_and_the_thing_owned_or_two_genders(read, offers):
    article, words = read("Orrin Mills said its board met. He told the clerk that she owned a share.")
    made = [Offer(chance, max(ends), min(ends)) for chance, *ends in offers]
    chains = Partition()
    for place, verdict in decoded(article, made):
        if verdict == LINKED:
            chains.join(made[place].anaphor, made[place].antecedent)
    for pair in (("its", "its board"), *combinations(("its", "He", "she"), 2)):
        assert len({chains.find(words.index(each)) for each in pair}) == 2


@pytest.mark.parametrize(("probability", "verdict"), [(0.6, "vetoed"), (0.9, LINKED)])
def test_only_a_sure_link_overrules_the_parse_of_a_clause(read, probability, verdict):
    assert verdicts(read, "The clerk thanked him.", (probability, "him", "The clerk")) == [verdict]


def test_two_chains_that_share_a_name_may_merge_whatever_other_names_they_have(read):
    article, words = read("Tarvell grew. Tarvell hired. Orrin Mills paid. Tarvell left.")
    first, second, alias, third = range(4)
    assert words == ["Tarvell", "Tarvell", "Orrin Mills", "Tarvell"]
    offers = [Offer(0.9, alias, second), Offer(0.9, third, alias), Offer(0.5, second, first)]
    assert [verdict for _, verdict in decoded(article, offers)] == [LINKED] * 3


@pytest.mark.parametrize(
    ("text", "probability", "verdict"),
    [
        ("Orrin Corp. gained. Tarvell Inc. lost.", 0.8, "names-differ"),
        ("Orrin Corp. gained. Tarvell Inc. lost.", 0.95, LINKED),
        ("Orrin Corp. changed its name to Tarvell Inc. in May.", 0.8, LINKED),
    ],
)
def test_two_firms_are_one_only_if_renamed_or_the_model_is_very_sure(read, text, probability, verdict):
    assert verdicts(read, text, (probability, "Tarvell Inc.", "Orrin Corp.")) == [verdict]


@pytest.mark.parametrize(
    ("text", "phrase", "count"),
    [
        ("Orrin Corp. said its profit rose. Tarvell Corp. said its profit fell.", "its profit", 0),
        ("Orrin Corp. said its profit rose. Orrin said its profit would rise again.", "its profit", 2),
        ("France said its exports rose. Germany said its exports fell.", "its exports", 0),
        ("Orrin Corp. cut 500 jobs in March. Tarvell Inc. added 500 jobs in April.", "500 jobs", 0),
        ("Orrin to cut 500 jobs\n\nOrrin Corp. said it will cut 500 jobs in March.", "500 jobs", 2),
    ],
)
def test_like_phrases_are_one_only_if_they_are_of_one_party(text, phrase, count):
    chains = mucoref.resolve(text).chains
    assert sum(mention.text == phrase for chain in chains for mention in chain) == count
