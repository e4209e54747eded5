"""What the layers say of one article: chains, mentions and links, with offsets into its readable text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .errors import UsageError, choices_advice
from .layers import CHAINS, TOKENS, Article, Link, Shard


class Span(NamedTuple):
    """A stretch of an article's text."""

    text: str
    start: int
    end: int
    """Its words, and their offsets."""


class Judgement(NamedTuple):
    """What one annotator decided about two spans."""

    mention: Span
    """The `Span` that refers."""
    antecedent: Span
    """The `Span` that it refers to."""
    layer: str
    """The annotator's layer."""
    rule: str
    """The name of the rule that decided."""
    verdict: str
    """`link`, `veto`, `evidence` or `lost`."""
    evidence: str
    """What the decision rested on, in the annotator's own notation."""
    probability: float | None
    """The model's probability, or `None` for a rule."""


class Mention(NamedTuple):
    """A phrase that is in a chain."""

    text: str
    start: int
    end: int
    """Its words, and their offsets."""
    min_start: int
    min_end: int
    """The edges of its minimal span."""
    head: tuple[int, int]
    """The start and end of its head word."""
    chain: int
    """Its chain's place in the article's `chains`."""
    kind: str
    """The kind of phrase, such as `name`, `nominal`, `pronoun` or `date`."""
    type: str
    """What the entity is, such as `person`. It is empty if that is unknown."""
    layer: str
    rule: str
    probability: float | None
    """Those of the link that brought it into its chain, if one did."""


@dataclass(frozen=True, repr=False)
class ArticleResult:
    doc: str
    """The article's name."""
    shard: Shard
    index: int = 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.doc!r}: {len(self.chains)} chains>"

    @property
    def text(self) -> str:
        """The readable text."""
        return self.shard.texts[self.index].text

    @cached_property
    def mentions(self) -> list[Mention]:
        """Each `Mention` that is in a chain, in text order."""
        starts, ends = self._token_offsets
        text = self.text
        return [
            Mention(
                text[starts[row.start] : ends[row.end - 1]],
                starts[row.start],
                ends[row.end - 1],
                starts[row.min_start],
                ends[row.min_end - 1],
                (starts[row.head_token], ends[row.head_token]),
                row.chain,
                row.kind,
                row.type,
                row.layer,
                row.rule,
                self._probability(row.layer, row.link),
            )
            for row in Article(self.shard, self.index).rows(CHAINS)
        ]

    @cached_property
    def chains(self) -> list[list[Mention]]:
        chains: dict[int, list[Mention]] = {}
        for mention in self.mentions:
            chains.setdefault(mention.chain, []).append(mention)
        return list(chains.values())

    @cached_property
    def links(self) -> list[Judgement]:
        """The `Judgement` of each link that built the chains."""
        return list(dict.fromkeys(filter(None, self._link_of.values())))

    def link_of(self, mention: Mention) -> Judgement | None:
        """Finds the link that brought a mention into its chain.

        Args:
            mention: One of `mentions`.

        Returns:
            A `Judgement`, or `None` if no link did, as for the mention that opens a chain.
        """
        return self._link_of[mention]

    @property
    def judgements(self) -> list[Judgement]:
        """Every link, veto and lost candidate of every annotator, whether or not the chains took it up."""
        return [judgement for layer in self.link_layers for judgement in self.judgements_of(layer)]

    @cached_property
    def link_layers(self) -> list[str]:
        return [name for name, layer in self.shard.layers.items() if layer.columns.keys() >= set(Link._fields)]

    def judgements_of(self, layer: str) -> list[Judgement]:
        if layer not in self._judgements:
            rows = zip(*(self.column(layer, name) for name in Link._fields), strict=True)
            self._judgements[layer] = [
                Judgement(
                    self.span(*ends[:2]), self.span(*ends[2:]), layer, rule, verdict, why, self._probability(layer, row)
                )
                for row, (*ends, rule, verdict, why) in enumerate(rows)
            ]
        return self._judgements[layer]

    def column(self, layer: str, name: str) -> list[Any]:
        return self.shard.layers[layer].values(name, self.index)

    def rows(self, layer: str) -> list[dict[str, Any]]:
        """Reads the article's part of any layer.

        Args:
            layer: The layer's name.

        Returns:
            A dictionary for each row. Positions count tokens, except in `sentences` and `tokens`.
        """
        if layer not in self.shard.layers:
            raise UsageError("unknown-layer", f"There is no layer '{layer}'.", choices_advice(layer, self.shard.layers))
        names = list(self.shard.layers[layer].columns)
        columns = [self.column(layer, name) for name in names]
        return [dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)]

    def span(self, first_token: int, end_token: int) -> Span:
        starts, ends = self._token_offsets
        start, end = starts[first_token], ends[end_token - 1]
        return Span(self.text[start:end], start, end)

    @cached_property
    def _token_offsets(self) -> tuple[list[int], list[int]]:
        return self.column(TOKENS.name, "start"), self.column(TOKENS.name, "end")

    @cached_property
    def _link_of(self) -> dict[Mention, Judgement | None]:
        causes = zip(self.mentions, self.column(CHAINS.name, "link"), strict=True)
        return {
            mention: self.judgements_of(mention.layer)[row] if mention.layer in self.link_layers and row >= 0 else None
            for mention, row in causes
        }

    @cached_property
    def _judgements(self) -> dict[str, list[Judgement]]:
        return {}

    def _probability(self, name: str, row: int) -> float | None:
        layer = self.shard.layers.get(name)
        if layer is None or row < 0 or "probability" not in layer.columns:
            return None
        values: Any = layer.columns["probability"]
        return round(float(values[layer.bounds[self.index] + row]), 4)
