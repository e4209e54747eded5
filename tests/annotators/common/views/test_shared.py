from weakref import ref

import pytest

from mucoref.annotators.common.views.shared import shared
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.errors import LayerError
from mucoref.pipeline.layers import TOKENS, Article, Shard


@shared(TOKENS)
def forms(article):
    return article.column(TOKENS, "form")


def test_a_view_is_shared_only_while_its_layers_are_the_same(annotated):
    texts = [annotated(text, "tokens").shard.texts[0] for text in ("Rain fell", "Snow melted")]
    shard = annotate(Shard(texts), "tokens")
    assert list(map(forms, shard)) == [["Rain", "fell"], ["Snow", "melted"]]
    assert forms(Article(shard, 0)) is forms(Article(shard.showing(["tokens"]), 0))
    assert forms(Article(shard.select([1]), 0)) == ["Snow", "melted"]


def test_a_known_view_is_refused_to_an_annotator_that_does_not_declare_its_layers(annotated):
    article = annotated("Rain fell", "tokens")
    assert forms(article) == ["Rain", "fell"]
    with pytest.raises(LayerError, match="'tokens' is not here"):
        forms(Article(article.shard.showing([]), 0))


def test_a_view_goes_with_its_shard(annotated):
    vocabulary = shared(TOKENS)(lambda article: set(article.column(TOKENS, "form")))
    shard = annotated("Rain fell", "tokens").shard.select([0])
    view = ref(vocabulary(Article(shard, 0)))
    assert view() == {"Rain", "fell"}
    del shard
    assert view() is None
