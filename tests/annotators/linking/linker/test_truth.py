import numpy as np

from mucoref.annotators.common.keys import MUC, Coverage, Key, KeyMention
from mucoref.annotators.common.learning.ranking_training import RIGHT, UNKNOWN, WRONG
from mucoref.annotators.linking.linker.pairs import read_pairs
from mucoref.annotators.linking.linker.truth import label_options

TEXT = "Ida Prowse met Anna Holt. She sold her mill."


def labels(annotated, coverage, **chains):
    article = annotated(TEXT, "pronouns")
    spans = {word: (TEXT.index(word.replace("_", " ")), len(word)) for word in chains}
    marked = [KeyMention(start, start + size, chains[word]) for word, (start, size) in spans.items()]
    pairs = read_pairs(article.shard, np.zeros(1, int))
    found = label_options(article.shard, [Key("key", "user", article.shard.texts[0], marked, coverage)], pairs)
    words = [article.shard.layers["tokens"].values("form", 0)[start] for start in pairs.mentions.start]
    options = zip(pairs.options.own, pairs.options.other, found, strict=True)
    return {(words[own], "new" if own == other else words[other]): label for own, other, label in options}


def test_in_a_complete_key_what_is_not_marked_is_wrong(annotated):
    found = labels(annotated, MUC, Ida_Prowse=0, She=0)
    assert [found["She", other] for other in ("Ida", "Anna", "new")] == [RIGHT, WRONG, WRONG]
    assert found["Anna", "new"] == RIGHT


def test_in_a_partial_key_it_is_unknown(annotated):
    found = labels(annotated, Coverage("other"), Ida_Prowse=0, She=0)
    assert [found["She", other] for other in ("Ida", "Anna", "new")] == [RIGHT, UNKNOWN, WRONG]
    assert found["Anna", "new"] == found["her", "She"] == UNKNOWN


def test_a_pronoun_that_is_neither_name_may_still_have_an_antecedent(annotated):
    found = labels(annotated, Coverage("other", links_only_pronouns=True), Ida_Prowse=1, Anna_Holt=2, She=0)
    assert [found["She", other] for other in ("Ida", "Anna", "new")] == [WRONG, WRONG, UNKNOWN]
