"""The network's decisions as rows of the layer."""

from collections.abc import Iterator, Sequence

from ...pipeline.layers import ScoredLink
from ..common.anaphora.scene import Scene
from ..common.schemas.linker import SPAN_RULE
from .resolution import Decision

_LEAST_LOST, _MOST_ROWS = 0.05, 3


def link_rows(scene: Scene, decision: Decision) -> Iterator[ScoredLink]:
    """The link, and the entities that came near."""
    for rank, (probability, antecedent) in enumerate(decision.options[:_MOST_ROWS]):
        spans = (*scene.mentions[decision.row][:2], *scene.mentions[antecedent][:2])
        if decision.is_linked and rank == 0:
            yield ScoredLink(*spans, "likeliest-entity", "link", "", round(probability, 2))
        elif probability >= _LEAST_LOST:
            reason = "less-likely" if decision.is_linked else "below-threshold"
            yield ScoredLink(*spans, reason, "lost", "", round(probability, 2))


def span_rows(scene: Scene, decisions: Sequence[Decision]) -> Iterator[ScoredLink]:
    """The model's span for each mention that is in a chain."""
    linked = {row for each in decisions if each.is_linked for row in (each.row, each.options[0].antecedent)}
    for each in decisions:
        if each.row in linked:
            yield ScoredLink(*scene.mentions[each.row][:2], *each.span, SPAN_RULE, "evidence", "the span to print")
