"""Trains the base noun phrase chunker on MASC. It needs `word_classes`."""

from ...annotators.chunks.annotator import MODEL
from ...annotators.chunks.training import train_chunker
from ...annotators.common.schemas.tags import CHUNKS, POS
from .corpora.base_phrases import gold_chunks
from .corpora.gold import gold_shard
from .corpora.predicted_tags import jackknifed_tags
from .corpora.treebanks import masc


def build() -> None:
    documents = masc("train")
    shard = gold_shard(documents).plus(POS.name, jackknifed_tags(documents))
    train_chunker(shard.plus(CHUNKS.name, gold_chunks(documents))).save(MODEL)


if __name__ == "__main__":
    build()
