"""Trains the name tagger."""

from collections.abc import Sequence

from ...annotators.tagging.entities.annotator import BOUNDARY_MODEL, TYPE_MODEL
from ...annotators.tagging.entities.training import Corpus, train
from ...pipeline.engine.memory import annotate
from ...pipeline.formats.plain import plain_article
from ...pipeline.layers import Shard
from .corpora.named_entities import NamedText, gum_names, masc_names, meantime_names, wikigold_names


def build() -> None:
    boundaries, types = train(training_corpora())
    boundaries.save(BOUNDARY_MODEL)
    types.save(TYPE_MODEL)


def training_corpora() -> list[Corpus]:
    return [
        _tagged(gum_names("train"), exhaustive=True),
        _tagged(wikigold_names(), exhaustive=True),
        _tagged(masc_names("train"), exhaustive=False),
        _tagged(meantime_names(), exhaustive=False),
    ]


def _tagged(documents: Sequence[NamedText], exhaustive: bool) -> Corpus:
    shard = annotate(Shard([plain_article(each.text) for each in documents]), "pos", "chunks")
    return Corpus(shard, [each.names for each in documents], exhaustive)


if __name__ == "__main__":
    build()
