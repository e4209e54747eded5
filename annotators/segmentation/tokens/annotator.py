"""The `tokens` layer."""

from ....pipeline.layers import SENTENCES, TOKENS, Annotator, Layer, Shard
from ...common.columns import Flags, is_among, rolled
from ...common.views.given import kept_or_found
from .genitives import join_company_genitives
from .recasing import restore_case
from .table import TokenTable, given_tokens, split_sentences


class TreebankTokens(Annotator):
    writes = TOKENS
    reads = (SENTENCES,)

    def annotate(self, shard: Shard) -> Layer:
        return kept_or_found(shard, _keep, _find)


def _keep(shard: Shard) -> Layer:
    return _layer(shard, restore_case(given_tokens(shard), shard.strings(SENTENCES, "zone")))


def _find(shard: Shard) -> Layer:
    return _layer(shard, join_company_genitives(restore_case(split_sentences(shard), shard.strings(SENTENCES, "zone"))))


def _layer(shard: Shard, tokens: TokenTable) -> Layer:
    return shard.layer(
        TOKENS,
        start=tokens.start,
        end=tokens.end,
        sentence=tokens.sentence,
        form=tokens.forms,
        continues=tokens.continues,
        markable=_markable(tokens),
    )


def _markable(tokens: TokenTable) -> Flags:
    """As in the paper, a part of a hyphenated word is markable where it also stands alone in the article."""
    is_part = tokens.continues | rolled(tokens.continues, -1)
    words = tokens.forms.respelled(str.lower)
    word_in_article = tokens.article * len(words.values) + words.codes
    markable = ~is_part
    markable[is_part] = is_among(word_in_article[is_part], word_in_article[~is_part])
    return markable & ~(is_part & tokens.forms.among("-"))
