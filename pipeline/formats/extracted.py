"""Formats that cannot carry tags. An article's extracted text is its source, and offsets count that text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from ..layers.marked import MarkedDocument, Word
from ..layers.text import ArticleText, Given, GivenWord, Paragraph, Piece, Respelling, StatedSpeaker, Zone
from .characters import CODE_CLOSES, CODE_OPENS, without_surrogates
from .limits import check_characters
from .plain import plain_article

_GAP = "\n\n"
_CODE = re.compile(rf"{CODE_OPENS}([^\s{CODE_OPENS}{CODE_CLOSES}]++){CODE_CLOSES}")


class Extracted(NamedTuple):
    doc: str
    """Empty if the article has no identifier."""
    text: ArticleText


def joined_article(parts: Sequence[tuple[str, Zone]], date: str) -> ArticleText:
    """The parts as one plain text, with a blank line between them."""
    parts = [part for part in parts if part[0]]
    marked = without_surrogates(_GAP.join(text for text, _ in parts))
    code = [Respelling(each.start() - 2 * n, each.end() - 2 * n - 2) for n, each in enumerate(_CODE.finditer(marked))]
    article = plain_article(_unmarked(marked), code)
    ends = list(accumulate(len(_unmarked(text)) + len(_GAP) for text, _ in parts))
    paragraphs = tuple(each._replace(zone=parts[bisect_right(ends, each.start)][1]) for each in article.paragraphs)
    return replace(article, paragraphs=paragraphs, date=without_surrogates(date))


def _unmarked(text: str) -> str:
    return _CODE.sub(r"\1", text)


def spoken_article(turns: Sequence[tuple[str, str]], headline: str = "", date: str = "") -> ArticleText:
    """Speakers and their words. A name stands above its turn, as in a transcript, so that `I` has a name to link to."""
    parts: list[tuple[str, Zone]] = [(headline, "headline")]
    speakers, position = [], len(headline) + len(_GAP) if headline else 0
    for name, words in turns:
        if words.strip():
            if name and "@" not in name:
                parts.append((f"{name}:", "body"))
                position += len(name) + 1 + len(_GAP)
            parts.append((words, "body"))
            end = position + len(_unmarked(words))
            speakers.append(StatedSpeaker(position, end, without_surrogates(name)))
            position = end + len(_GAP)
    is_one_unknown = len(speakers) == 1 and not speakers[0].name
    return replace(joined_article(parts, date), speakers=() if is_one_unknown else tuple(speakers))


def tokenized_article(document: MarkedDocument) -> ArticleText:
    """The document with its own annotation, less its chains: no annotator can see the answer."""
    text = without_surrogates(document.text)
    check_characters(text)
    words = tuple(map(_given_word, document.words))
    firsts = {word.start: number for number, word in enumerate(words)}
    stops = {word.end: number for number, word in enumerate(words, 1)}
    spans = {(firsts[mention.start], stops[mention.end]) for mention in document.mentions}
    given = Given(words, tuple(document.sentences), tuple(sorted(spans, key=lambda span: (span[0], -span[1]))))
    pieces = (Piece(0, len(text), 0, len(text)),) if text else ()
    return ArticleText(text, text, tuple(_paragraphs(document)), pieces, given=given, speakers=_speakers(document))


def noting_absent_mentions(articles: list[Extracted]) -> list[Extracted]:
    """One document of a key may well have no mentions, but a file with none at all has not been marked."""
    if any(text.given and text.given.mentions for _, text in articles):
        return articles
    return [
        Extracted(doc, replace(text, given=text.given._replace(mentions=None)) if text.given else text)
        for doc, text in articles
    ]


def _given_word(word: Word) -> GivenWord:
    tag, tree, relation = map(without_surrogates, (word.tag, word.tree, word.relation))
    return GivenWord(word.start, word.end, tag, tree, relation, word.head)


def _speakers(document: MarkedDocument) -> tuple[StatedSpeaker, ...]:
    turns = [(name, list(words)) for name, words in groupby(document.words, lambda word: word.speaker) if name]
    return tuple(StatedSpeaker(words[0].start, words[-1].end, without_surrogates(name)) for name, words in turns)


def _paragraphs(document: MarkedDocument) -> list[Paragraph]:
    """A paragraph starts where the file says so, and where the speaker changes."""
    paragraphs: list[Paragraph] = []
    speaker = None
    for first, stop in document.sentences:
        word, end = document.words[first], document.words[stop - 1].end
        if word.speaker == speaker and not document.text.startswith(_GAP, paragraphs[-1].end):
            paragraphs[-1] = paragraphs[-1]._replace(end=end)
        else:
            paragraphs.append(Paragraph(word.start, end, "body"))
        speaker = word.speaker
    return paragraphs
