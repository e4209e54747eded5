"""The `attributions` annotator."""

from collections.abc import Iterator
from itertools import pairwise

from ...pipeline.layers import CHAINS, SENTENCES, Article, ArticleAnnotator
from ...pipeline.layers.answers import ATTRIBUTIONS, REFERENTS, Attribution
from ..common.schemas.discourse import QUOTES, REPORTED_SPEECH
from ..common.schemas.entities import ENTITIES
from ..common.schemas.mentions import MENTIONS
from ..common.views.mention_index import MentionIndex
from ..common.views.syntax import SYNTAX
from .common.naming import Phrase, Wording

_MARKS = ('"', "'")


class Attributions(ArticleAnnotator):
    """Gives each quotation, direct or reported, the fullest name of its speaker."""

    writes = ATTRIBUTIONS
    reads = (SENTENCES, *SYNTAX, ENTITIES, MENTIONS, QUOTES, REPORTED_SPEECH, CHAINS, REFERENTS)

    def annotate_article(self, article: Article) -> Iterator[Attribution]:
        quotes = [each for each in article.rows(QUOTES) if each.kind == "quotation"]
        reported = article.rows(REPORTED_SPEECH)
        if not (quotes or reported):
            return
        speakers = _Speakers(article)
        forms, starts, ends = speakers.wording.syntax.forms, speakers.wording.starts, speakers.wording.ends
        voices = {each.voice: each.speaker for each in reversed(quotes) if each.speaker >= 0}
        opening = {each.start for each in article.paragraphs}
        passages = [(each.start, each.end, each.speaker, "reported") for each in reported]
        for start, end, _, voice, _, speaker, _ in quotes:
            # A quotation that runs on repeats its opening mark in each paragraph.
            breaks = [
                each for each in range(start + 1, end - 1) if forms[each] == forms[start] and starts[each] in opening
            ]
            for first, last in pairwise([start, *breaks, end]):
                inside = first + (forms[first] in _MARKS), last - (forms[last - 1] in _MARKS)
                passages.append((*inside, speaker if speaker >= 0 else voices.get(voice, -1), "direct"))
        around = (0, -1)
        for start, end, speaker, kind in sorted(passages, key=lambda each: (each[0], -each[1])):
            # A few quoted words within a report are a part of that report.
            if start < end and not (end <= around[0] and speaker == around[1]):
                around = (end, speaker) if end > around[0] else around
                yield Attribution(starts[start], ends[end - 1], speakers.name(speaker), kind)  # type: ignore[arg-type]


class _Speakers:
    def __init__(self, article: Article) -> None:
        self.wording, self._mentions = Wording(article), article.rows(MENTIONS)
        self._index = MentionIndex(self._mentions)
        lists = {(each.start, each.end) for each in article.rows(CHAINS) if each.kind == "coordination"}
        referents = [each for each in article.rows(REFERENTS) if (each.start, each.end) not in lists]
        self._referents = {each.head: each for each in referents}
        self._named = {each.entity for each in referents if each.alias}
        self._people = {
            token: self.wording.words(Phrase(name.start, name.end, "", False))
            for name in article.rows(ENTITIES)
            if name.type == "person"
            for token in range(name.title_start, name.end)
        }
        # In `said Halvor Chairman Ida Prowse`, the parser may stop at the employer.
        self._employees = {
            token: person.end - 1
            for employer, person in pairwise(article.rows(ENTITIES))
            if employer.end == person.title_start < person.start and person.type == "person" != employer.type
            for token in range(employer.start, employer.end)
        }
        self._name_heads = {
            token: head
            for name in article.rows(ENTITIES)
            for head in range(name.start, name.end)
            if head in self._referents
            for token in range(name.title_start, name.end)
        }

    def name(self, head: int) -> str:
        if head < 0:
            return ""
        head = self._employees.get(head, head)
        syntax, row = self.wording.syntax, self._index.headed_by(head)
        appositive = syntax.child(head, ("appos",))
        heads = (head, self._mentions[row].head if row >= 0 else head, appositive)
        known = [each for token in heads if (each := self._referents.get(self._name_heads.get(token, token)))]
        if named := [each for each in known if each.entity in self._named]:
            # The name that stands there counts for more than a chain that leads to somebody else's.
            return named[0].name if named[0].alias else self._people.get(named[0].head, named[0].name)
        if syntax.tags[head] == "PRP":
            return known[0].name if known else syntax.forms[head]
        start, end = self._mentions[row].span if row >= 0 else (head, head + 1)
        phrase = self.wording.description(start, end, head)
        return self.wording.words(phrase._replace(start=phrase.start - bool(phrase.article), article=""))
