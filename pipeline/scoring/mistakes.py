"""The missed and the wrong links behind a MUC score: one for each point that recall or precision loses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..layers.marked import Mention
from .alignment import Alignment
from .quoting import Passage, guess_kind, passage
from .results import Score

Verdict = Literal["missed", "wrong"]


class Mistake(NamedTuple):
    """A link that only the key has (`missed`) or only the response (`wrong`)."""

    doc: str
    verdict: Verdict
    cause: str
    kind: str
    layer: str
    rule: str
    """With `layer`, what made a wrong link, or what took a missed link's anaphor into another chain."""
    anaphor: Passage
    antecedent: Passage


class Tally(NamedTuple):
    """How the links of one kind of mention, or of one rule, fared."""

    key_links: int
    missed: int
    response_links: int
    wrong: int


class _Link(NamedTuple):
    """A mention that is not the first of its chain."""

    verdict: Verdict
    anaphor: Mention
    antecedent: Mention
    described: Mention
    """The response's version of the anaphor if there is one, since it knows its kind and rule."""
    cause: str
    """Empty for a link that counts as right."""


_CAUSES = {
    "missed": ("anaphor not found", "antecedent not found", "left in different chains"),
    "wrong": ("anaphor not in the key", "antecedent not in the key", "different entities"),
}


def mistakes(score: Score) -> list[Mistake]:
    """In article order; in an article the missed links first, each lot in text order."""
    found = []
    for article in score.articles:
        document = article.alignment.document
        for link in _links(article.alignment):
            if link.cause:
                maker = _kind(article.alignment, link), link.described.layer, link.described.rule
                ends = passage(document, link.anaphor), passage(document, link.antecedent)
                found.append(Mistake(article.doc, link.verdict, link.cause, *maker, *ends))
    return found


def tally_by_kind(score: Score) -> dict[str, Tally]:
    """By the kind of the anaphor, the most mistakes first."""
    links = [(each.alignment, link) for each in score.articles for link in _links(each.alignment)]
    return _tally([(_kind(alignment, link), link) for alignment, link in links])


def tally_by_rule(score: Score) -> dict[str, Tally]:
    """The response's links by `layer/rule`, the most mistakes first. Only a run records them."""
    links = [link for each in score.articles for link in _links(each.alignment) if link.verdict == "wrong"]
    tallies = _tally([(maker(link.described.layer, link.described.rule), link) for link in links])
    return tallies if any(tallies) else {}


def mistakes_json(score: Score) -> dict[str, Any]:
    return {
        "errors": [
            each._asdict() | {"anaphor": each.anaphor._asdict(), "antecedent": each.antecedent._asdict()}
            for each in mistakes(score)
        ],
        "by_kind": {kind: tally._asdict() for kind, tally in tally_by_kind(score).items()},
        "by_rule": {rule: tally._asdict() for rule, tally in tally_by_rule(score).items()},
    }


def maker(layer: str, rule: str) -> str:
    return "/".join(filter(None, (layer, rule)))


def _tally(links: Sequence[tuple[str, _Link]]) -> dict[str, Tally]:
    made = Counter((group, link.verdict) for group, link in links)
    lost = Counter((group, link.verdict) for group, link in links if link.cause)
    tallies = {
        group: Tally(made[group, "missed"], lost[group, "missed"], made[group, "wrong"], lost[group, "wrong"])
        for group, _ in made
    }
    return dict(sorted(tallies.items(), key=lambda item: (-item[1].missed - item[1].wrong, item[0])))


def _kind(alignment: Alignment, link: _Link) -> str:
    return link.described.kind or guess_kind(alignment.document, link.anaphor)


def _links(alignment: Alignment) -> Iterator[_Link]:
    key, response, pairs = alignment.key, alignment.response, alignment.pairs
    yield from _judge("missed", key, {k: response[r] for k, r in pairs.items()})
    yield from _judge("wrong", response, {r: key[k] for k, r in pairs.items()})


def _judge(verdict: Verdict, mentions: Sequence[Mention], partners: Mapping[int, Mention]) -> Iterator[_Link]:
    """A mention is rightly linked if the other side puts it with any earlier mention of its chain."""
    anaphor_alone, antecedent_alone, apart = _CAUSES[verdict]
    latest: dict[int, int] = {}
    pieces: set[tuple[int, int]] = set()
    for at in sorted(range(len(mentions)), key=lambda at: (mentions[at].start, -mentions[at].end)):
        mention, partner = mentions[at], partners.get(at)
        if (previous := latest.get(mention.chain)) is not None:
            if partner is None:
                cause = anaphor_alone
            elif (mention.chain, partner.chain) in pieces:
                cause = ""
            else:
                cause = apart if previous in partners else antecedent_alone
            described = (partner or mention) if verdict == "missed" else _with_maker(mention, mentions[previous])
            yield _Link(verdict, mention, mentions[previous], described, cause)
        latest[mention.chain] = at
        if partner:
            pieces.add((mention.chain, partner.chain))


def _with_maker(anaphor: Mention, antecedent: Mention) -> Mention:
    """Where a link points forward, as a headline's does, it is the earlier mention that records the rule."""
    return anaphor if anaphor.layer else anaphor._replace(layer=antecedent.layer, rule=antecedent.rule)
