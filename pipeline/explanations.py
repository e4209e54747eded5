"""Why a mention is in its chain, and why two mentions share one, in the words that every view shows."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from .layers import SENTENCES
from .link_forest import LinkForest
from .results import ArticleResult, Judgement, Mention, Span
from .wording import quoted, reason, sureness

_MOST_LETTERS_COUNTED = 2000


class End(NamedTuple):
    """One end of a link. `place` tells it from the same words elsewhere, as in `sentence 3`."""

    text: str
    start: int
    end: int
    place: str
    mention: Mention | None
    """None if it is in no chain, or the scheme does not print it."""

    def __str__(self) -> str:
        return f"{quoted(self.text)} ({self.place})"


class Rival(NamedTuple):
    """A candidate outside the chain."""

    candidate: End
    entity: str
    reason: str
    probability: float | None

    def __str__(self) -> str:
        return f"Nearest rival: {self.candidate}{self.particulars}"

    @property
    def particulars(self) -> str:
        entity = f", which is {quoted(self.entity)}" if self.entity not in ("", self.candidate.text) else ""
        chance = "" if self.probability is None else f", at {percent(self.probability)}"
        return f"{entity}{chance}. {self.reason}"


class Explanation(NamedTuple):
    """Why a mention is in its chain. `print` shows it as a few sentences."""

    mention: End
    """Its `text`, `start`, `end` and `place`, such as `sentence 3`."""
    entity: str
    """The name of its chain, which is empty if it is in none."""
    other: End | None
    """The other end of the link, or `None` if there is no link."""
    is_antecedent: bool
    """Whether the link runs from `other` to this mention."""
    reason: str
    """The reason in words."""
    probability: float | None
    """The link's probability, if a model made it."""
    rival: Rival | None
    """The best `candidate` outside the chain, with its `entity`, `reason` and `probability`, or `None`."""
    link: Judgement | None
    """The link's `Judgement`, or `None`."""

    @property
    def verb(self) -> str:
        return "Linked from" if self.is_antecedent else "Linked to"

    def lines(self) -> Iterator[str]:
        yield f"{self.mention} " + (f"refers to {quoted(self.entity)}." if self.entity else "is in no chain.")
        yield f"{self.verb} {self.other}. {self.reason}" if self.other else self.reason
        if self.probability is not None:
            yield f"Probability {percent(self.probability)}.{'' if self.rival else ' No close rival is recorded.'}"
        if self.rival:
            yield str(self.rival)

    def __str__(self) -> str:
        return "\n".join(self.lines())


class Connection(NamedTuple):
    """The links that lead from one mention to another. `print` shows them as sentences."""

    one: Explanation
    other: Explanation
    """The `Explanation` of each mention."""
    steps: list[Explanation]
    """An `Explanation` for each link on the way. It is empty if the two are in different chains."""
    weakest: Explanation | None
    """The least sure of the steps."""
    obstacle: str
    """What an annotator held against joining the two."""

    def lines(self) -> Iterator[str]:
        one, other = self.one.mention, self.other.mention
        if not (one.mention and other.mention and one.mention.chain == other.mention.chain):
            yield f"{one} and {other} do not share a chain."
            yield from (next(each.lines()) for each in (self.one, self.other))
            yield self.obstacle or "No annotator recorded a verdict on this pair."
            return
        count = {0: "no recorded link", 1: "one link"}.get(len(self.steps), f"{len(self.steps)} links")
        yield f"{one} and {other} both refer to {quoted(self.one.entity)}, by {count}."
        for number, step in enumerate(self.steps, 1):
            chance = "" if step.probability is None else f" Probability {percent(step.probability)}."
            yield f"{number}. {step.mention} is linked to {step.other}. {step.reason}{chance}"
        if self.weakest and len(self.steps) > 1:
            why = (
                "its rule is the least often right" if self.weakest.probability is None else "it is the least probable"
            )
            yield f"Link {self.steps.index(self.weakest) + 1} is the weakest: {why}."

    def __str__(self) -> str:
        return "\n".join(self.lines())


def percent(probability: float) -> str:
    """A model is never certain, whatever rounding says."""
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"


class Explainer:
    """Indexes an article once, so that explaining all its mentions takes linear time."""

    def __init__(self, article: ArticleResult, names: Mapping[int, str]) -> None:
        """`names` has the entity's name for each chain."""
        self.article, self.forest, self._names = article, LinkForest(article), names
        self._indexes: dict[str, dict[tuple[int, int], list[Judgement]]] = {}

    def explanation(self, span: Span | Mention) -> Explanation:
        mention = self.forest.printed(span)
        if mention and (link := self.forest.link_of(mention)):
            return self._of_link(link, mention)
        if mention:
            is_first = self._first_mentions[mention.chain] == mention
            why = (
                "It is the first mention of its chain." if is_first else "The chain's annotator records no link for it."
            )
        elif (span.start, span.end) in self._pleonastic:
            why = "It refers to nothing: it only fills a place in its sentence."
        else:
            why = "No link to it or from it was accepted."
        rival = self._rival(span, self._deciding_layers)
        return Explanation(self.end(span), self.entity_of(mention), None, False, why, None, rival, None)

    def connection(self, one: Span | Mention, other: Span | Mention) -> Connection:
        first, second = self.forest.printed(one), self.forest.printed(other)
        links = self.forest.path(first, second) if first and second else []
        steps = [self._of_link(link, link.mention) for link in links]
        weakest = steps[links.index(min(links, key=sureness))] if links else None
        against = (
            each
            for anaphor, antecedent in ((one, other), (other, one))
            for each in reversed(self.judgements(anaphor))
            if each.verdict in ("veto", "lost") and self._share_chain(each.antecedent, antecedent)
        )
        obstacle = next((f"For {self.end(each.mention)}: {reason(each)}" for each in against), "")
        return Connection(self.explanation(one), self.explanation(other), steps, weakest, "" if links else obstacle)

    def judgements(self, span: Span | Mention, layers: list[str] | None = None) -> list[Judgement]:
        """What the layers held of it as an anaphor, in the pipeline's order."""
        key = self._key(span)
        return [each for layer in layers or self.article.link_layers for each in self._index(layer).get(key, ())]

    def end(self, span: Span | Mention) -> End:
        mention = self.forest.printed(span)
        text, start, end = (mention or span)[:3]
        return End(text, start, end, self._place(text, start), mention)

    def entity_of(self, mention: Mention | None) -> str:
        return self._names.get(mention.chain, mention.text) if mention else ""

    def _of_link(self, link: Judgement, span: Span | Mention) -> Explanation:
        is_antecedent = self.forest.are_same(link.antecedent, span)
        own, other = self.end(span), self.end(link.mention if is_antecedent else link.antecedent)
        ends = [Span(*each[:3]) for each in ((other, own) if is_antecedent else (own, other))]
        agreeing = [
            each._replace(mention=ends[0], antecedent=ends[1])
            for each in (() if link.evidence else self.judgements(link.mention))
            if each.layer != link.layer and each.verdict == "link" and self.forest.are_same(each.antecedent, ends[1])
        ]
        why = reason(link._replace(mention=ends[0], antecedent=ends[1]), agreeing)
        rival = self._rival(span, [link.layer])
        return Explanation(own, self.entity_of(own.mention), other, is_antecedent, why, link.probability, rival, link)

    def _rival(self, span: Span | Mention, layers: list[str]) -> Rival | None:
        """A candidate that lost and still came into the chain by another way is no rival."""
        lost = [
            each
            for each in self.judgements(span, layers)
            if each.verdict == "lost" and not self._share_chain(each.antecedent, span)
        ]
        if not lost:
            return None
        best = max(lost, key=lambda each: each.probability or 0)
        candidate = self.end(best.antecedent)
        why = reason(best._replace(mention=Span(*self.end(span)[:3]), antecedent=Span(*candidate[:3])))
        return Rival(candidate, self.entity_of(candidate.mention), why, best.probability)

    def _share_chain(self, one: Span | Mention, other: Span | Mention) -> bool:
        first, second = self.forest.printed(one), self.forest.printed(other)
        return first.chain == second.chain if first and second else self.forest.are_same(one, other)

    def _key(self, span: Span | Mention) -> tuple[int, int]:
        printed = self.forest.printed(span) or span
        return printed.start, printed.end

    def _index(self, layer: str) -> dict[tuple[int, int], list[Judgement]]:
        if layer not in self._indexes:
            index = self._indexes[layer] = {}
            for each in self.article.judgements_of(layer):
                if not self.forest.are_same(each.mention, each.antecedent):
                    index.setdefault(self._key(each.mention), []).append(each)
        return self._indexes[layer]

    def _place(self, words: str, start: int) -> str:
        starts, text = self._sentence_starts, self.article.text
        number = max(bisect_right(starts, start), 1)
        first, last = starts[number - 1], starts[number] if number < len(starts) else len(text)
        if last - first > _MOST_LETTERS_COUNTED:
            return f"sentence {number}, letter {start - first + 1}"
        sentence, words = text[first:last].lower(), words.lower()
        if sentence.count(words) > 1:
            uses = [found.start() for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", sentence)]
            if len(uses) > 1:
                return f"sentence {number}, use {bisect_right(uses, start - first)} of {len(uses)}"
        return f"sentence {number}"

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return self.article.column(SENTENCES.name, "start") or [0]

    @cached_property
    def _deciding_layers(self) -> list[str]:
        """The last model, which has weighed what the rules say; or else every layer."""
        layers, names = self.article.shard.layers, self.article.link_layers
        return [name for name in names if "probability" in layers[name].columns][-1:] or names

    @cached_property
    def _first_mentions(self) -> dict[int, Mention]:
        return {chain[0].chain: chain[0] for chain in self.article.chains}

    @cached_property
    def _pleonastic(self) -> set[tuple[int, int]]:
        tokens = self.article.column("pleonastic", "token") if "pleonastic" in self.article.shard.layers else []
        return {self.article.span(token, token + 1)[1:] for token in tokens}
