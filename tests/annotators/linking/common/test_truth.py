from mucoref.annotators.common.schemas.entities import NAMES
from mucoref.annotators.linking.common.candidates import candidates_of
from mucoref.annotators.linking.common.keys import MUC, Coverage, Key, KeyMention
from mucoref.annotators.linking.common.truth import UNKNOWN, truth_of

TEXT = "Ida Prowse met Eva Lund at the mill. Prowse said she sold flour."
MARKED = [KeyMention(0, 10, 0), KeyMention(15, 23, 1), KeyMention(49, 52, 0)]


def truth(annotated, coverage):
    shard = annotated(TEXT, "names", "agreement").shard
    [article] = candidates_of(shard, [NAMES])
    return truth_of(article, Key("story", "invented", shard.texts[0], MARKED, coverage))


def test_what_a_corpus_does_not_mark_is_unknown(annotated):
    ida, eva, mill, prowse, she, _ = truth(annotated, Coverage("other")).chains
    assert ida == she != eva != UNKNOWN and mill == prowse == UNKNOWN


def test_in_a_complete_key_an_unmarked_phrase_is_an_entity_of_its_own(annotated):
    found = truth(annotated, MUC)
    assert len(set(found.chains)) == 5 and found.is_anaphor.all()
    assert found.spans[:2].tolist() == [[0, 2], [UNKNOWN, UNKNOWN]]


def test_a_key_that_links_no_kinds_says_nothing_of_a_mass_noun(annotated):
    found = truth(annotated, MUC._replace(links_kinds=False))
    assert found.is_anaphor.tolist() == [True] * 5 + [False] and found.chains[-1] == UNKNOWN


def test_a_pronoun_that_is_marked_with_one_name_goes_with_all_its_mentions(annotated):
    found = truth(annotated, Coverage("other", links_only_pronouns=True))
    ida, _, mill, prowse, she, _ = found.chains
    assert ida == prowse == she and mill == UNKNOWN
    assert found.is_anaphor.nonzero()[0].tolist() == [4]
