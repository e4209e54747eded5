"""From two documents over one text to the mentions that are scored, and which of them match."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from ..layers.marked import MarkedDocument, Mention
from .matching import MATCHERS, Matching, Mentions, Pairs, extent
from .metrics import Overlaps

_START, _END = (itemgetter(Mention._fields.index(name)) for name in ("start", "end"))


@dataclass(frozen=True, slots=True)
class Choices:
    """Everything, besides the key and the response, that a score depends on."""

    match: Matching = "min"
    singletons: bool = False
    require_optional: bool = False
    ignore_zones: tuple[str, ...] = ()


class Alignment(NamedTuple):
    document: MarkedDocument
    """The key, into whose text all spans here count."""
    key: Mentions
    response: Mentions
    pairs: Pairs
    """Positions in `key` to positions in `response`."""
    excused: Mentions
    """Optional key mentions that nothing matched."""

    def overlaps(self) -> Overlaps:
        key, response = [mention.chain for mention in self.key], [mention.chain for mention in self.response]
        shared = Counter([(key[k], response[r]) for k, r in self.pairs.items()])
        return Overlaps(dict(Counter(key)), dict(Counter(response)), dict(shared))  # Plain dicts are read faster.


def align(document: MarkedDocument, response: Mentions, choices: Choices) -> Alignment:
    """Match `response`, whose spans count into the key's text, with the mentions of the key `document`."""
    key = document.mentions
    if choices.match != "min":
        key, response = map(_once_each, _inside_tags(document, key, response))
    if choices.match in ("partial", "head") and not choices.singletons:
        # As in the CorefUD scorer, a singleton must not take the partner of a mention that is scored.
        key, response = _select(key, _linked(key)), _select(response, _linked(response))
    pairs = MATCHERS[choices.match](document, key, response)
    excused = [
        k for k, mention in enumerate(key) if mention.optional and not choices.require_optional and k not in pairs
    ]
    alignment = Alignment(document, key, response, pairs, _select(key, excused))
    if excused:
        alignment = _narrow(alignment, sorted(set(range(len(key))).difference(excused)), range(len(response)))
    if not choices.singletons:
        alignment = _narrow(alignment, _linked(alignment.key), _linked(response))
    return alignment


def _inside_tags(document: MarkedDocument, *sides: Mentions) -> Sequence[Mentions]:
    """A span that takes in the tags at its edges has the same words as one that does not."""
    if not (article := document.article):
        return sides
    opening = {bracket.start() for bracket in re.finditer("<", document.text)}
    closing = {bracket.end() for bracket in re.finditer(">", document.text)}

    def tightened(mention: Mention) -> Mention:
        has_tag = mention.start in opening or mention.end in closing
        if has_tag and (readable := article.text_span(mention.start, mention.end)):
            start, end = article.source_span(*readable)
            return mention._replace(start=start, end=end)
        return mention

    def is_clear(mentions: Mentions) -> bool:
        return opening.isdisjoint(map(_START, mentions)) and closing.isdisjoint(map(_END, mentions))

    return [side if is_clear(side) else list(map(tightened, side)) for side in sides]


def _once_each(mentions: Mentions) -> Mentions:
    """A repeated span stays in the chain that came first, as in the CoNLL scorer."""
    if len(set(map(extent, mentions))) == len(mentions):
        return mentions
    kept: dict[object, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: mention.chain):
        kept.setdefault(extent(mention), mention)
    return list(kept.values())


def _linked(mentions: Mentions) -> Sequence[int]:
    """The positions of the mentions that are not alone in their chain."""
    chains = [mention.chain for mention in mentions]
    sizes = Counter(chains)
    return [at for at, chain in enumerate(chains) if sizes[chain] > 1] if 1 in sizes.values() else range(len(chains))


def _narrow(alignment: Alignment, in_key: Sequence[int], in_response: Sequence[int]) -> Alignment:
    """The alignment of the mentions at these positions alone."""
    if len(in_key) == len(alignment.key) and len(in_response) == len(alignment.response):
        return alignment
    new_k = {old: new for new, old in enumerate(in_key)}
    new_r = {old: new for new, old in enumerate(in_response)}
    return alignment._replace(
        key=_select(alignment.key, in_key),
        response=_select(alignment.response, in_response),
        pairs={new_k[k]: new_r[r] for k, r in alignment.pairs.items() if k in new_k and r in new_r},
    )


def _select(mentions: Mentions, positions: Sequence[int]) -> Mentions:
    return [mentions[position] for position in positions]
