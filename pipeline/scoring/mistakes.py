"""The missed and the wrong links behind a MUC score: one for each point that recall or precision loses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..errors import MucorefError
from ..layers.marked import MarkedDocument, Mention
from ..partition import Partition
from .quoting import Passage, guess_kind, passage
from .results import ArticleScore, Score
from .transfer import transfer

if TYPE_CHECKING:
    from ..link_forest import LinkForest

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
    """A chain of n mentions has n - 1 of these. A key may mark one span twice, so mentions are known by `id`."""

    anaphor: Mention
    antecedent: Mention
    layer: str
    rule: str


_CAUSES: dict[Verdict, tuple[str, str, str]] = {
    "missed": ("anaphor not found", "antecedent not found", "left in different chains"),
    "wrong": ("anaphor not in the key", "antecedent not in the key", "different entities"),
}
_Count = Counter[tuple[str, Verdict, bool]]


@dataclass
class Review:
    """Judges a score's links article by article, and counts them by the anaphor's kind and by rule."""

    score: Score
    _kinds: _Count = field(default_factory=Counter)
    _rules: _Count = field(default_factory=Counter)

    @property
    def by_kind(self) -> dict[str, Tally]:
        """The most mistakes first."""
        return _tallies(self._kinds)

    @property
    def by_rule(self) -> dict[str, Tally]:
        """The response's links by `layer/rule`. Only a run records them."""
        tallies = _tallies(self._rules)
        return tallies if any(tallies) else {}

    def of_all(self) -> list[Mistake]:
        """In article order; in an article the missed links first, each lot in text order."""
        found = {id(article): self.of(article, forest) for article, forest in _with_forests(self.score)}
        return [
            mistake
            for each in self.score.articles
            for mistake in (found[id(each)] if id(each) in found else self.of(each))
        ]

    def of(self, article: ArticleScore, forest: "LinkForest | None" = None) -> list[Mistake]:
        """With the run's `forest`, a wrong link has the two ends that its rule chose."""
        document, key, response, pairs, _ = article.alignment
        made = list(self._made(article, forest)) if forest and not article.failure else []
        sides: dict[Verdict, tuple[Iterable[_Link], dict[int, Mention]]] = {
            "missed": (_spanning(key, ()), {id(key[k]): response[r] for k, r in pairs.items()}),
            "wrong": (_spanning(response, made), {id(response[r]): key[k] for k, r in pairs.items()}),
        }
        found = []
        for verdict, (links, partners) in sides.items():
            for link, cause in _judged(verdict, links, partners):
                # Only the response knows a mention's kind, and the rule that took it elsewhere.
                described = partners.get(id(link.anaphor), link.anaphor) if verdict == "missed" else link.anaphor
                layer, rule = (described.layer, described.rule) if verdict == "missed" else link[2:]
                kind = described.kind or guess_kind(document, link.anaphor)
                self._kinds[kind, verdict, bool(cause)] += 1
                if verdict == "wrong":
                    self._rules[maker(layer, rule), verdict, bool(cause)] += 1
                if cause:
                    ends = passage(document, link.anaphor), passage(document, link.antecedent)
                    found.append(Mistake(article.doc, verdict, cause, kind, layer, rule, *ends))
        return found

    def _made(self, article: ArticleScore, forest: "LinkForest") -> Iterator[_Link]:
        """The run's links, between the scored mentions. A response may have shrunk a span, but not its head."""
        key, _, response, *_ = article.alignment
        text, ties = forest.article.shard.texts[forest.article.index], list(forest.ties())
        ends = [
            Mention(*text.source_span(end.start, end.end), 0, head=text.source_span(*end.head))
            for tie in ties
            for end in (tie.anaphor, tie.antecedent)
        ]
        with suppress(MucorefError):
            own = MarkedDocument(key.doc, text.source, ends, "run", article=text)
            moved, _ = transfer(key, own, self.score.choices.ignore_zones)
            by_span, by_head = {each[:2]: each for each in response}, {each.head: each for each in response}
            scored = [by_span.get(end[:2]) or by_head.get(end.head) for end in moved]
            for tie, anaphor, antecedent in zip(ties, scored[::2], scored[1::2], strict=True):
                if anaphor and antecedent and anaphor.chain == antecedent.chain:
                    yield _Link(anaphor, antecedent, tie.link.layer, tie.link.rule)


def mistakes(score: Score) -> list[Mistake]:
    """Lists the missed and the wrong links behind a score, as `mucoref score --errors` does.

    Args:
        score: What `score` returned.

    Returns:
        A named tuple for each such link: `doc`, `verdict` (`missed` or `wrong`), `anaphor`, `antecedent`, `cause`,
        `kind`, `layer` and `rule`.
    """
    return Review(score).of_all()


def mistakes_json(score: Score) -> dict[str, Any]:
    review = Review(score)
    return {
        "errors": [
            each._asdict() | {"anaphor": each.anaphor._asdict(), "antecedent": each.antecedent._asdict()}
            for each in review.of_all()
        ],
        "by_kind": {kind: tally._asdict() for kind, tally in review.by_kind.items()},
        "by_rule": {rule: tally._asdict() for rule, tally in review.by_rule.items()},
    }


def maker(layer: str, rule: str) -> str:
    return "/".join(filter(None, (layer, rule)))


def _with_forests(score: Score) -> Iterator[tuple[ArticleScore, "LinkForest"]]:
    """None for a run whose layers are gone, as `chains.jsonl` alone can be scored."""
    if score.run:
        from ..link_forest import LinkForest
        from ..saved_run import SavedRun

        scored = {each.answered_by: each for each in score.articles if each.answered_by is not None}
        with suppress(MucorefError, OSError):
            run = SavedRun(score.run)
            for position, result in enumerate(run if len(run) == len(scored) + len(score.without_key) else ()):
                if position in scored:
                    yield scored[position], LinkForest(result)


def _tallies(count: _Count) -> dict[str, Tally]:
    def tally(group: str) -> Tally:
        missed, wrong = count[group, "missed", True], count[group, "wrong", True]
        return Tally(count[group, "missed", False] + missed, missed, count[group, "wrong", False] + wrong, wrong)

    tallies = {group: tally(group) for group, _, _ in count}
    return dict(sorted(tallies.items(), key=lambda item: (-item[1].missed - item[1].wrong, item[0])))


def _spanning(mentions: Sequence[Mention], known: Iterable[_Link]) -> list[_Link]:
    """The known links, and where they leave a chain in pieces, one from a mention to the one before it."""
    ordered = sorted(mentions, key=lambda each: (each.chain, each.start, -each.end))
    # Where a link points forward, as a headline's does, it is the earlier mention that records the rule.
    assumed = (
        _Link(later, earlier, *((later.layer, later.rule) if later.layer else (earlier.layer, earlier.rule)))
        for earlier, later in pairwise(ordered)
        if earlier.chain == later.chain
    )
    links, pieces = [], Partition()
    for link in (*known, *assumed):
        if pieces.find(id(link.anaphor)) != pieces.find(id(link.antecedent)):
            pieces.join(id(link.anaphor), id(link.antecedent))
            links.append(link)
    return sorted(links, key=lambda link: (link.anaphor.start, -link.anaphor.end))


def _judged(verdict: Verdict, links: Iterable[_Link], partners: Mapping[int, Mention]) -> Iterator[tuple[_Link, str]]:
    """The other side cuts a chain into pieces. A link is a mistake, and has a cause, if it is the first between two."""
    anaphor_alone, antecedent_alone, apart = _CAUSES[verdict]
    pieces, firsts = Partition(), dict[tuple[int, int], int]()
    for link in links:
        for end in (link.anaphor, link.antecedent):
            if partner := partners.get(id(end)):
                pieces.join(id(end), firsts.setdefault((end.chain, partner.chain), id(end)))
        anaphor, antecedent = id(link.anaphor), id(link.antecedent)
        cause = anaphor_alone if anaphor not in partners else apart if antecedent in partners else antecedent_alone
        yield link, "" if pieces.find(anaphor) == pieces.find(antecedent) else cause
        pieces.join(anaphor, antecedent)
