"""Annotators with no models, for testing the engine. Repeated capitalized words corefer."""

import os
import re
import signal
from pathlib import Path

from mucoref.pipeline.layers import (
    CHAINS,
    SENTENCES,
    TOKENS,
    ArticleAnnotator,
    ChainMention,
    Link,
    Sentence,
    Word,
    links,
)

REPEATS = links("repeats")


class Paragraphs(ArticleAnnotator):
    writes = SENTENCES

    def annotate_article(self, article):
        return [Sentence(each.start, each.end, number, each.zone) for number, each in enumerate(article.paragraphs)]


class Words(ArticleAnnotator):
    reads = (SENTENCES,)
    writes = TOKENS

    crash_on: str = ""

    def annotate_article(self, article):
        if self.crash_on and self.crash_on in article.text:
            raise ValueError("cannot tokenize")
        for number, sentence in enumerate(article.rows(SENTENCES)):
            for word in re.compile(r"\w+").finditer(article.text, sentence.start, sentence.end):
                yield Word(word.start(), word.end(), number, word[0])


class Repeats(ArticleAnnotator):
    reads = (TOKENS,)
    writes = REPEATS

    shortest: int = 1
    stop_words: Path | None = None
    crash_on: str = ""
    die_on: str = ""
    overshoot_on: str = ""

    def annotate_article(self, article):
        forms, latest = article.column(TOKENS, "form"), {}
        if self.crash_on in forms:
            raise ZeroDivisionError("on purpose")
        if self.die_on in forms:
            os.kill(os.getpid(), signal.SIGKILL)
        if self.overshoot_on in forms:
            yield Link(0, len(forms) + 1, 0, 1, "too-far")
        stop_words = self.stop_words.read_text().split() if self.stop_words else []
        for token, form in enumerate(forms):
            if form.istitle() and len(form) >= self.shortest and form not in stop_words:
                if form in latest:
                    yield Link(token, token + 1, latest[form], latest[form] + 1, "same-word")
                latest[form] = token


class Groups(ArticleAnnotator):
    reads = (TOKENS,)
    may_read = (REPEATS,)
    writes = CHAINS

    def annotate_article(self, article):
        rows = {}
        for number, link in enumerate(article.rows(REPEATS) if REPEATS in article else ()):
            first = rows.setdefault(link[2], ChainMention(*link[2:4], *link[2:4], link[2]))
            rows[link.start] = ChainMention(
                *link[:2], *link[:2], first.chain, layer="repeats", link=number, rule=link.rule
            )
        return sorted(rows.values())
