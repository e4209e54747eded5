"""Trains the base noun phrase chunker on MASC. It needs `word_classes`."""

from ...annotators.common.schemas.tags import CHUNKS, POS
from ...annotators.tagging.chunks.annotator import MODEL
from ...annotators.tagging.chunks.training import train_chunker
from .corpora.treebanks import masc
from .examples.base_phrases import gold_chunks
from .examples.gold import gold_shard
from .examples.predicted_tags import jackknifed_tags


def build() -> None:
    documents = masc("train")
    shard = gold_shard(documents).plus(POS.name, jackknifed_tags(documents))
    train_chunker(shard.plus(CHUNKS.name, gold_chunks(documents))).save(MODEL)


if __name__ == "__main__":
    build()
