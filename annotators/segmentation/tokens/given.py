"""The tokens that came with an article."""

import numpy as np

from ....pipeline.layers import SENTENCES, Shard, Strings
from ....pipeline.layers.schema import TEXT
from ...common.columns import Flags, Integers
from ...common.vocabulary.spelling import plain_form
from .table import TokenTable


def given_tokens(shard: Shard) -> TokenTable:
    words = [text.given.words if text.given else () for text in shard.texts]
    article = np.repeat(np.arange(len(shard)), list(map(len, words)))
    spans = np.array([word[:2] for own in words for word in own], np.int64).reshape(-1, 2)
    start, end = spans.T + shard.bounds(TEXT)[article]
    sentence = np.searchsorted(shard.array(SENTENCES, "start"), start, side="right") - 1
    forms = Strings.of(plain_form(shard.text[at:to]) for at, to in zip(start.tolist(), end.tolist(), strict=True))
    touches = start == np.roll(end, 1)
    # CoNLL-2012 keeps no spacing, so there any hyphen between two words may join them.
    may_join = touches | ~np.isin(article, article[touches])
    return TokenTable(start, end, sentence, article, _continues(forms, sentence, may_join), forms)


def _continues(forms: Strings, sentence: Integers, may_join: Flags) -> Flags:
    follows = may_join & (np.diff(sentence, prepend=-1) == 0)
    is_word = forms.map(lambda form: form[0].isalnum(), bool)
    joins = forms.among("-") & follows & np.roll(is_word, 1) & np.roll(follows & is_word, -1)
    return joins | np.roll(joins, 1)
