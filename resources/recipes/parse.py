"""Builds the dependency parser: a teacher learns from the treebanks, and the shipped student from both."""

import sys
from dataclasses import replace

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.common.schemas.tags import POS
from ...annotators.syntax.parse.annotator import MODEL
from ...annotators.syntax.parse.student import Student
from ...annotators.syntax.parse.teacher import Bert, Teacher
from ...annotators.syntax.parse.training import Examples, Schedule, Sentences, Trainer, Trees
from ...pipeline.engine.memory import annotate
from ...pipeline.formats.plain import plain_article
from ...pipeline.layers import Shard
from .corpora.tne import news_stories
from .corpora.treebanks import Document, ewt, gum, masc
from .corpora.word_vectors import REPOSITORY, word_vectors
from .examples.gold import gold_shard
from .examples.predicted_tags import jackknifed_tags

TEACHER_SCHEDULE = Schedule(epochs=10, rate=0.004)
STUDENT_SCHEDULE = Schedule(epochs=18, rate=0.005)
VECTOR_WIDTH = 256
NEWS_STORIES = 3000
SENTENCES_FROM_A_TEXT = 200


def build() -> None:
    treebanks = [treebank(gum("train"), is_gum_style=True), treebank(ewt("train"), is_gum_style=False)]
    teacher = Teacher(Examples.join(treebanks), Bert(REPOSITORY))
    train(teacher, TEACHER_SCHEDULE)
    taught = [Examples(text, teacher.parse(text)) for text in map(Sentences.of, (news_text(), mixed_text()))]
    # GUM counts twice, since its conventions are the ones to follow.
    student = Student(Examples.join([treebanks[0], *treebanks, *taught]), word_vectors(VECTOR_WIDTH))
    train(student, STUDENT_SCHEDULE)
    save_arrays(MODEL, **student.arrays())


def train(trainer: Trainer, schedule: Schedule) -> None:
    for epoch, loss in enumerate(trainer.epochs(schedule), 1):
        print(f"{type(trainer).__name__}, pass {epoch} of {schedule.epochs}: loss {loss:.3f}", file=sys.stderr)


def treebank(documents: list[Document], is_gum_style: bool) -> Examples:
    return Examples(Sentences.of(tagged(documents), is_gum_style), Trees.of(gold_shard(documents)))


def tagged(documents: list[Document]) -> Shard:
    return gold_shard(documents).plus(POS.name, jackknifed_tags(documents))


def news_text() -> Shard:
    texts = (story["text"] for story in news_stories("train")[:NEWS_STORIES])
    articles = (
        "\n\n".join(
            text["raw_text"][part["start_index"] : part["end_index"]] for part in (text["title"], *text["paragraphs"])
        )
        for text in texts
    )
    return annotate(Shard([plain_article(article) for article in articles]), POS.name)


def mixed_text() -> Shard:
    documents = (each for each in masc("train") if each.sentences)
    return tagged([replace(each, sentences=each.sentences[:SENTENCES_FROM_A_TEXT]) for each in documents])


if __name__ == "__main__":
    build()
