"""Gold coordinations as the resolver meets them: in their sentences or alone, with gold or predicted tags."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from ....annotators.common.columns import Integers
from ....annotators.common.hashing import Hashes
from ....annotators.syntax.coordination.features import Columns
from ....annotators.syntax.coordination.usage import ArticlePairs, PairCounts, documents_with
from ....annotators.syntax.coordination.words import PhraseWords, Readings
from ....pipeline.engine.memory import annotate
from ....pipeline.layers import Shard, TokenSpan
from ..corpora.treebanks import Document, GoldSentence, GoldWord
from .coordinations import Example, Span
from .gold import gold_shard


class View(NamedTuple):
    table: Columns
    conjuncts: list[list[Span]]
    """The gold ones, as tokens of the shard."""

    @property
    def readings(self) -> Readings:
        words = self.table.words
        starts, ends = np.array([(each[0][0], each[-1][1]) for each in self.conjuncts])[words.phrase].T
        return words.first_where(words.end > starts, -1), words.last_where(words.start < ends, -1)


class Articles:
    """The whole documents of some examples, for the evidence of word pairs."""

    def __init__(self, examples: Sequence[Example], are_counted: bool) -> None:
        """`are_counted` says that the shipped collocations come from these documents, among others."""
        documents = {each.document.name: each.document for each in examples}
        self.numbers = {name: number for number, name in enumerate(documents)}
        self.pairs, self.are_counted = ArticlePairs(gold_shard(list(documents.values()))), are_counted

    def counts(self, examples: Sequence[Example]) -> PairCounts:
        articles = np.array([self.numbers[each.document.name] for each in examples])

        def in_article(phrases: Integers, pairs: Hashes) -> Integers:
            return self.pairs.count(articles[phrases], pairs)

        def in_other_documents(phrases: Integers, pairs: Hashes) -> Integers:
            return (documents_with(pairs) - self.are_counted * (in_article(phrases, pairs) > 0)).clip(min=0)

        return PairCounts(in_article, in_other_documents)


def in_sentences(examples: Sequence[Example], articles: Articles, gold_tags: bool) -> View:
    documents = [
        Document(name, "", [each.document.sentences[each.sentence] for each in group])
        for name, group in groupby(examples, lambda each: each.document.name)
    ]
    shard = gold_shard(documents).showing(["sentences", "tokens", *["pos"] * gold_tags])
    offsets = accumulate((len(each.words) for document in documents for each in document.sentences), initial=0)
    words, conjuncts = _placed(shard, examples, list(offsets))
    return View(Columns(words, articles.counts(examples)), conjuncts)


def alone(examples: Sequence[Example], articles: Articles) -> View:
    """As `mucoref coordination` gets them. Every second phrase has its hyphenated words joined."""
    lines = [_as_line(each, join_hyphens=number % 2 == 1) for number, each in enumerate(examples)]
    shard = gold_shard([each.document for each in lines]).showing(["sentences", "tokens"])
    words, conjuncts = _placed(shard, lines, shard.bounds("tokens").tolist())
    counts = PairCounts(PairCounts.of(words).in_article, articles.counts(examples).in_corpora)
    return View(Columns(words, counts), conjuncts)


def _as_line(example: Example, join_hyphens: bool) -> Example:
    forms: list[str] = []
    places = []
    labels, words = example.labels, example.words
    for at, word in enumerate(words):
        goes_on = join_hyphens and at > 0 and "-" in (word.form, words[at - 1].form) and labels[at] == labels[at - 1]
        forms.append(forms.pop() + word.form if goes_on else word.form)
        places.append(len(forms) - 1)
    conjuncts = [
        (places[start - example.start], places[end - 1 - example.start] + 1) for start, end in example.conjuncts
    ]
    document = replace(example.document, sentences=[GoldSentence([GoldWord(form, "") for form in forms])])
    return Example(document, 0, 0, len(forms), conjuncts, example.letters)


def _placed(shard: Shard, examples: Sequence[Example], offsets: Sequence[int]) -> tuple[PhraseWords, list[list[Span]]]:
    phrases, conjuncts = [], []
    for example, offset in zip(examples, offsets, strict=False):
        spans = [(offset + start, offset + end) for start, end in example.conjuncts]
        stretches = [(offset + example.start, spans[0][1]), *spans[1:-1], (spans[-1][0], offset + example.end)]
        phrases.append(list(map(TokenSpan._make, stretches)))
        conjuncts.append(spans)
    return PhraseWords(annotate(shard, "parse", "entities"), phrases), conjuncts
