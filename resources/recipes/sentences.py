"""Trains the sentence model. It reads the lexicon that `letter_case` builds."""

from ...annotators.segmentation.sentences.annotator import MODEL
from ...annotators.segmentation.sentences.training import train_sentences
from .corpora.tne import news_stories
from .corpora.treebanks import ewt, gum, masc
from .examples.prose import news_words, treebank_words


def build() -> None:
    treebanks = [*gum("train"), *ewt("train"), *masc("train")]
    words = [word for document in treebanks for word in treebank_words(document)]
    words += [word for story in news_stories("train") for word in news_words(story)]
    train_sentences(words).save(MODEL)


if __name__ == "__main__":
    build()
