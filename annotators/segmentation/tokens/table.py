"""A shard's tokens as arrays, while they are being worked on."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from ....pipeline.layers import SENTENCES, Shard, Strings
from ....pipeline.layers.schema import TEXT
from ...common.columns import Flags, Integers, changes, is_among, rolled
from ...common.vocabulary.word_lists import plain_form
from ..common.spaced_words import spaced_words
from .splitting import split_word


@dataclass(frozen=True)
class TokenTable:
    start: Integers
    end: Integers
    sentence: Integers
    article: Integers
    continues: Flags
    forms: Strings

    def __getitem__(self, rows: Flags) -> "TokenTable":
        return TokenTable(**{name: column[rows] for name, column in vars(self).items()})

    def form(self, row: int, beside: int) -> str:
        """The form in this row, or nothing if that is outside the sentence of the row `beside`."""
        inside = 0 <= row < len(self.start) and self.sentence[row] == self.sentence[beside]
        return self.forms.values[self.forms.codes[row]] if inside else ""


def split_sentences(shard: Shard) -> TokenTable:
    """Splits each distinct word once, and repeats its tokens wherever it stands."""
    spaced = spaced_words(shard.text, shard.array(SENTENCES, "start"), shard.array(SENTENCES, "end"))
    ends_sentence = np.diff(spaced.stretch, append=-1) != 0
    variants = spaced.words.codes * 2 + ends_sentence
    used = np.bincount(variants) > 0
    variant_of_word = (np.cumsum(used) - 1)[variants]
    distinct = np.flatnonzero(used)
    words = [spaced.words.values[code] for code in (distinct >> 1).tolist()]
    splits = list(map(split_word, words, (distinct & 1).astype(bool).tolist()))
    raw = Strings.of([word[start:end] for word, parts in zip(words, splits, strict=True) for start, end, _ in parts])
    parts = np.fromiter(chain.from_iterable(chain.from_iterable(splits)), np.int64).reshape(-1, 3)

    sizes = np.fromiter(map(len, splits), np.int64, len(splits))
    counts = sizes[variant_of_word]
    word = np.repeat(np.arange(len(counts)), counts)
    part = np.arange(len(word)) + (np.cumsum(sizes)[variant_of_word] - np.cumsum(counts))[word]
    offset, sentence = spaced.starts[word], spaced.stretch[word]
    return TokenTable(
        start=offset + parts[part, 0],
        end=offset + parts[part, 1],
        sentence=sentence,
        article=shard[SENTENCES].article_of_rows().astype(np.int64)[sentence],
        continues=parts[part, 2].astype(bool),
        forms=raw[part].respelled(plain_form),
    )


def with_forms(forms: Strings, rows: Integers, new: Strings) -> Strings:
    """The forms, with new ones in the given rows."""
    merged = Strings.of([*forms.values, *new.values])
    codes = merged.codes[forms.codes]
    codes[rows] = merged.codes[len(forms.values) + new.codes]
    return Strings(codes, merged.values)


def given_tokens(shard: Shard) -> TokenTable:
    words = [text.given.words if text.given else () for text in shard.texts]
    article = np.repeat(np.arange(len(shard)), list(map(len, words)))
    spans = np.array([(word.start, word.end) for own in words for word in own], np.int64).reshape(-1, 2)
    start, end = spans.T + shard.bounds(TEXT)[article]
    sentence = np.searchsorted(shard.array(SENTENCES, "start"), start, side="right") - 1
    forms = Strings.of(plain_form(shard.text[at:to]) for at, to in zip(start.tolist(), end.tolist(), strict=True))
    touches = start == rolled(end, 1)
    # CoNLL-2012 keeps no spacing, so there any hyphen between two words may join them.
    may_join = touches | ~is_among(article, article[touches])
    return TokenTable(start, end, sentence, article, _continues(forms, sentence, may_join), forms)


def _continues(forms: Strings, sentence: Integers, may_join: Flags) -> Flags:
    follows = may_join & (~changes(sentence))
    is_word = forms.map(lambda form: form[0].isalnum(), bool)
    joins = forms.among("-") & follows & rolled(is_word, 1) & rolled(follows & is_word, -1)
    return joins | rolled(joins, 1)
