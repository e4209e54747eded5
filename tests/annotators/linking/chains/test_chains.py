from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.discourse import DATES, Date
from mucoref.annotators.common.schemas.entities import ENTITIES, Name
from mucoref.annotators.common.schemas.mentions import MENTIONS, Mention
from mucoref.annotators.common.schemas.tags import POS, Tag
from mucoref.annotators.linking.chains import Chains
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import CHAINS, Layer, Link, Shard, links

A, B, C, D = (0, 1), (2, 3), (4, 5), (6, 7)


def link(anaphor, antecedent, verdict="link"):
    return Link(*anaphor, *antecedent, "test", verdict)


def mention(span, kind="nominal", determiner="definite", **others):
    return Mention(*span, *span, span[1] - 1, kind, determiner, **others)


def rows(inputs=None, settings=None, **layers):
    given_rows = {links(name): each for name, each in layers.items()} | (inputs or {})
    shard = Shard([plain_article("")], {key.name: Layer.from_rows(key, [each]) for key, each in given_rows.items()})
    [article] = shard.plus("chains", Chains(**settings or {}).annotate(shard))
    return article.rows(CHAINS)


def chains(*arguments, **layers):
    found = {}
    for row in rows(*arguments, **layers):
        found.setdefault(row.chain, []).append(row[:2])
    return list(found.values())


def test_links_alone_make_chains_that_name_their_causes():
    found = rows(names=[link(C, A)], pronouns=[link(B, A, "lost"), link(D, C)])
    assert [(row[:2], row.layer, row.link) for row in found] == [(A, "", -1), (C, "names", 0), (D, "pronouns", 1)]


def test_no_links_make_no_chains():
    assert chains() == chains(names=[link(A, A)]) == []


def test_a_veto_binds_whole_chains_and_the_more_trusted_link_wins():
    layers = {"names": [link(B, A), link(D, A, "veto")], "patterns": [link(C, B)], "pronouns": [link(D, C)]}
    assert chains(**layers) == [[A, B, C]]
    assert chains(None, {"links": ["names", "pronouns", "patterns"]}, **layers) == [[A, B], [C, D]]


def test_a_veto_in_the_last_layer_binds_the_first():
    assert chains(names=[link(B, A)], pronouns=[link(B, A, "veto")]) == []


def test_evidence_joins_without_printing():
    assert chains(patterns=[link(B, A, "evidence")]) == []
    assert chains(names=[link(B, A)], patterns=[link(C, A, "evidence")], pronouns=[link(D, C)]) == [[A, B, C, D]]


def test_nothing_is_marked_inside_a_name_or_a_date():
    inputs = {ENTITIES: [Name(0, 3, "corporation", 0)], DATES: [Date(4, 7, "1995-06-12", "day")]}
    assert chains(inputs, names=[link((8, 9), A), link((10, 11), D)]) == []
    assert {row.type for row in rows(inputs, names=[link((8, 9), (0, 3))])} == {"corporation"}


def test_a_name_stands_for_the_mention_that_it_heads():
    inputs = {MENTIONS: [Mention(0, 6, 1, 3, 2, "name", core_end=3)]}
    assert chains(inputs, names=[link(D, (1, 3))]) == [[(0, 3), D]]
    assert chains(inputs, {"spans": "full"}, names=[link(D, (1, 3))]) == [[(0, 6), D]]


@pytest.mark.parametrize(
    ("second", "printed_by"),
    [
        (mention(B), "muc7 muc6 ontonotes"),
        (mention(B, role="predicate"), "muc7 muc6"),
        (mention(B, determiner="none", role="appositive"), "muc7 muc6"),
        (mention(B, determiner="indefinite", role="appositive"), "muc7"),
        (mention(B, determiner="indefinite"), "muc7 muc6"),
        (mention(B, "coordination"), "muc7 ontonotes"),
        (mention(B, determiner="none", modifier=True), "muc7 muc6"),
        (mention(B, "name", modifier=True), "muc7 muc6 ontonotes"),
    ],
)
def test_each_scheme_marks_its_own(second, printed_by):
    inputs = {MENTIONS: [mention(A), second]}
    printing = [each for each in ("muc7", "muc6", "ontonotes") if chains(inputs, {"scheme": each}, names=[link(B, A)])]
    assert printing == printed_by.split()


def test_a_hidden_mention_still_holds_its_chain_together():
    inputs = {MENTIONS: [mention(A, "name"), mention(B, determiner="indefinite", role="appositive"), mention(C)]}
    assert chains(inputs, {"scheme": "muc6"}, patterns=[link(B, A)], pronouns=[link(C, B)]) == [[A, C]]


def test_muc7_wants_more_than_modifiers():
    inputs = {MENTIONS: [mention(A, modifier=True), mention(B, modifier=True)]}
    assert chains(inputs, descriptions=[link(B, A)]) == []
    assert chains(inputs, {"scheme": "muc6"}, descriptions=[link(B, A)]) == [[A, B]]


def test_only_ontonotes_takes_possessive_endings_and_verbs():
    inputs = {POS: [Tag(tag) for tag in ("NNP", "POS", "NNP", "RB", "VBD", "CC", "PRP")]}
    layers = {"names": [link(B, A)], "pronouns": [link(D, C)]}
    assert chains(inputs, **layers) == [[A, B]]
    assert chains(inputs, {"scheme": "ontonotes"}, **layers) == [[(0, 2), B], [C, D]]


spans = st.builds(lambda start, length: (start, start + length), st.integers(0, 12), st.integers(1, 4))


@given(st.lists(st.builds(link, spans, spans, st.sampled_from(["link", "link", "veto", "evidence", "lost"]))))
def test_chains_nest_and_respect_every_veto(judgements):
    found = chains(names=judgements)
    assert all(len(chain) > 1 for chain in found)
    for one, other in combinations(sorted(span for chain in found for span in chain), 2):
        assert one != other and not one[0] < other[0] < one[1] < other[1]
    for veto in judgements:
        if veto.verdict == "veto" and veto[:2] != veto[2:4]:
            assert not any(veto[:2] in chain and veto[2:4] in chain for chain in found)
