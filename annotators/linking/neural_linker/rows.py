"""The network's decisions as rows of the layer."""

from collections.abc import Iterator, Sequence
from typing import Literal

from ....pipeline.layers import ScoredLink
from ...common.anaphora.scene import Scene
from ...common.schemas.linker import SPAN_RULE
from .resolution import Decision, Option

_LEAST_LOST, _MOST_LOST = 0.05, 2


def link_rows(scene: Scene, decision: Decision) -> Iterator[ScoredLink]:
    """The link, and the entities that came near."""

    def row(option: Option, rule: str, verdict: Literal["link", "lost"]) -> ScoredLink:
        spans = (*scene.mentions[decision.row][:2], *scene.mentions[option.antecedent][:2])
        return ScoredLink(*spans, rule, verdict, "", round(option.probability, 2))

    if decision.link:
        yield row(decision.link, "likeliest-entity", "link")
    for option in decision.losers[:_MOST_LOST]:
        if option.probability >= _LEAST_LOST:
            yield row(option, option.objection or ("less-likely" if decision.link else "below-threshold"), "lost")


def span_rows(scene: Scene, decisions: Sequence[Decision]) -> Iterator[ScoredLink]:
    """The model's span for each mention that is in a chain."""
    linked = {row for each in decisions if each.link for row in (each.row, each.link.antecedent)}
    for each in decisions:
        if each.row in linked:
            yield ScoredLink(*scene.mentions[each.row][:2], *each.span, SPAN_RULE, "evidence", "the span to print")
