"""An article's markables."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from ....pipeline.layers import SENTENCES, Article
from ...common.schemas.coordination import COORDINATION, Conjunct
from ...common.schemas.discourse import DATES, SPEAKERS
from ...common.schemas.entities import ENTITIES
from ...common.schemas.mentions import Mention
from ...common.views.syntax import Syntax
from .heads import atoms, find_heads
from .phrases import Phrases

MARKABLE_EXTRAS = (SENTENCES, ENTITIES, DATES, COORDINATION, SPEAKERS)
"""The layers that `find_markables` uses, beside `SYNTAX`, if they are there."""


def find_markables(article: Article) -> list[Mention]:
    syntax = Syntax(article)
    owners = atoms(article, syntax)
    zones = article.column(SENTENCES, "zone") if SENTENCES in article else []
    phrases = Phrases(syntax, owners, {sentence for sentence, zone in enumerate(zones) if zone == "headline"})
    mentions = [mention for head in find_heads(article, syntax, owners) for mention in phrases.mentions(head)]
    if COORDINATION in article and (conjuncts := article.rows(COORDINATION)):
        mentions = with_conjuncts(mentions, conjuncts, syntax)
    if SPEAKERS in article and (stamps := _beside_labels(article, syntax)):
        mentions = [mention for mention in mentions if mention.head not in stamps]
    by_span = {(mention.start, -mention.end): mention for mention in mentions}
    return [by_span[span] for span in sorted(by_span)]


def _beside_labels(article: Article, syntax: Syntax) -> set[int]:
    """The tokens of the time that stands before or after a speaker's name. Nobody has mentioned it."""
    tokens: set[int] = set()
    previous_end = 0
    for turn in article.rows(SPEAKERS):
        if turn.rule == "label" and turn.label_start >= previous_end:
            first = previous_end or bisect_left(syntax.sentences, syntax.sentences[turn.label_start])
            for side in (range(first, turn.label_start), range(turn.label_end, turn.start)):
                tokens.update(side if any(syntax.forms[token][0].isdigit() for token in side) else ())
        previous_end = turn.end
    return tokens


def with_conjuncts(mentions: list[Mention], conjuncts: Sequence[Conjunct], syntax: Syntax) -> list[Mention]:
    """The same markables, with each phrase's conjuncts and its whole as the layer has them."""
    wholes = {mention.head: mention for mention in mentions if mention.kind == "coordination"}
    simple = {mention.head: mention for mention in mentions if mention.kind != "coordination"}
    heads = sorted(simple)

    def heads_in(start: int, end: int) -> list[int]:
        return heads[bisect_left(heads, start) : bisect_left(heads, end)]

    def head_of(start: int, end: int) -> int:
        """The head of the span's own phrase: the last one that no other phrase in the span takes in."""
        inside = [
            head for head in heads_in(start, end) if start <= simple[head].min_start < simple[head].min_end <= end
        ]
        return next((head for head in reversed(inside) if not start <= syntax.heads[head] < end), -1)

    for (start, end), group in groupby(conjuncts, key=lambda row: (row.phrase_start, row.phrase_end)):
        rows = list(group)
        tops = [head_of(row.start, row.end) for row in rows]
        if -1 in tops:
            continue
        parsed_whole = wholes.pop(tops[0], None)
        if (shared := head_of(rows[-1].end, end)) >= 0 and _is_bare(syntax, rows[-1].end, shared):
            simple[shared] = simple[shared]._replace(start=min(start, simple[shared].start))
            for row, top in zip(rows, tops, strict=True):
                simple[top] = _cut_to(simple[top], row.start, row.end)._replace(modifier=True, expansion=row.expansion)
            continue
        first, last = simple[tops[0]], simple[tops[-1]]
        simple[tops[0]] = _cut_to(first, min(start, first.start), rows[0].end)._replace(modifier=False)
        for row, top in zip(rows[1:], tops[1:], strict=True):
            conjunct_end = max(row.end, last.end) if top == tops[-1] else row.end
            simple[top] = _cut_to(simple[top], row.start, conjunct_end)._replace(modifier=False)
        whole = simple[tops[0]]._replace(
            end=max(end, last.end), min_end=last.min_end, kind="coordination", name=-1, core_end=last.min_end
        )
        wholes[tops[0]] = parsed_whole if parsed_whole and parsed_whole.min_end >= last.min_end else whole
    return [*wholes.values(), *simple.values()]


def _is_bare(syntax: Syntax, start: int, head: int) -> bool:
    """Whether only nouns and adjectives lead up to the head, as they do to a shared one."""
    return all(tag[:2] in ("NN", "JJ", "VB", "HY") for tag in syntax.tags[start:head])


def _cut_to(mention: Mention, start: int, end: int) -> Mention:
    return mention._replace(start=start, end=end, core_end=min(mention.core_end, end))
