"""Each tagger, trained on a few invented sentences, must tell `can` the verb from `can` the noun."""

import numpy as np
import pytest

from mucoref.annotators.common.schemas.tags import POS, TAGS, tag_numbers
from mucoref.annotators.tagging.common.first_guess import dictionary_opinions, first_guess
from mucoref.annotators.tagging.common.training import TaggedWords, count_dictionary, jackknifed_guess
from mucoref.annotators.tagging.common.word_types import WordTypes
from mucoref.annotators.tagging.pos_brill.annotator import NEW, OLD, transform
from mucoref.annotators.tagging.pos_brill.training import learn_rules
from mucoref.annotators.tagging.pos_hmm.training import count_hmm
from mucoref.annotators.tagging.pos_maxent.annotator import tag
from mucoref.annotators.tagging.pos_maxent.training import train_tagger
from mucoref.resources.recipes.corpora.treebanks import Document, GoldSentence, GoldWord
from mucoref.resources.recipes.examples.gold import gold_shard

SENTENCES = ["we/PRP can/MD swim/VB", "they/PRP can/MD dive/VB", "the/DT can/NN leaks/VBZ"] * 20


def tagged_words(*folds):
    sentences = [
        [GoldSentence([GoldWord(*word.split("/")) for word in line.split()]) for line in fold] for fold in folds
    ]
    shard = gold_shard([Document("cans", "", each) for each in sentences])
    tags = tag_numbers(shard.strings(POS, "tag"))
    return TaggedWords(WordTypes.of(shard), tags, np.ones(len(tags)), shard[POS].article_of_rows().astype(np.int64))


@pytest.fixture(scope="module")
def text():
    return tagged_words(SENTENCES, SENTENCES)


def guess(text):
    return first_guess(text.words, dictionary_opinions(text.words, count_dictionary(text)))


def test_the_first_guess_is_the_commonest_tag(text):
    context = guess(text)
    assert [TAGS[each] for each in context.tags[context.slots[6:9]]] == ["DT", "MD", "VBZ"]


def test_hmm(text):
    assert np.array_equal(count_hmm(text).tag(text.words, count_dictionary(text)), text.tags)


def test_maxent(text):
    assert np.array_equal(tag(guess(text), train_tagger(text)), text.tags)


def test_brill_needs_one_rule(text):
    [rule] = rules = learn_rules(text)
    assert (TAGS[rule[OLD]], TAGS[rule[NEW]]) == ("MD", "NN")
    assert np.array_equal(transform(guess(text), rules), text.tags)


def test_a_jackknifed_guess_never_saw_its_own_fold():
    context = jackknifed_guess(tagged_words(["fish/NN"] * 5, ["fish/VB"] * 5))
    assert [TAGS[each] for each in context.tags[context.slots]] == ["VB"] * 5 + ["NN"] * 5
