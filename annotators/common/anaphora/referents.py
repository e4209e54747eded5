"""Mentions merged into entities, whose agreement is unified over the chain."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress

from ....pipeline.layers import Link, Schema
from ..schemas.agreement import AGREEMENT, Agreement
from ..views.agreement import agreements
from .fit import Fit, fit
from .scene import Scene

# A `he`, a `she` or a `Mrs.` settles an entity's gender, whatever its nouns suggest.
_SURE, _NAMED, _DESCRIBED = 20.0, 3.0, 1.0
_MOSTLY = 0.9
_IDENTIFYING = ("name", "money", "number", "date")


@dataclass(slots=True, eq=False)
class Entity:
    members: list[int]
    fit: Fit
    trust: float
    name: int
    """Its first mention that is a name, or -1."""
    is_identified: bool
    """Whether it has a name or a value."""
    labels: frozenset[str] = frozenset()
    """The names that modify its noun: `Tarvell`, once `the offer` is `the Tarvell offer`."""


class Referents:
    """An entity is built when it is first asked for, since most mentions never meet a pronoun.

    Without the layer `agreement`, every entity suits every pronoun.
    """

    def __init__(self, scene: Scene, link_layers: Iterable[Schema[Link]] = ()) -> None:
        self._scene = scene
        article, size = scene.article, len(scene.mentions)
        self._weights = agreements(article) if AGREEMENT in article else [Agreement()] * size
        self._entities: list[Entity | None] = [None] * size
        for layer in link_layers:
            if layer in article:
                self._follow(layer)

    def __getitem__(self, row: int) -> Entity:
        entity = self._entities[row]
        if entity is None:
            entity = self._entities[row] = self._alone(row)
        return entity

    def is_organization(self, row: int) -> bool:
        name = self[row].name
        return any(self._weights[each].organization > 0.5 for each in (row, name) if each >= 0)

    def is_mute(self, row: int) -> bool:
        """Whether it is known to be neither people nor a body of them."""
        weights = self._weights[row]
        return self[row].name < 0 and weights.thing > _MOSTLY and weights.person + weights.organization < 1 - _MOSTLY

    def join(self, one: int, other: int) -> None:
        kept, merged = self[one], self[other]
        if kept is merged:
            return
        labels = kept.labels or merged.labels
        if len(kept.members) < len(merged.members):
            kept, merged = merged, kept
        if kept.fit != merged.fit:
            share = merged.trust / (kept.trust + merged.trust)
            kept.fit = Fit(*[old + share * (new - old) for old, new in zip(kept.fit, merged.fit, strict=True)])
        kept.trust += merged.trust
        kept.name = min(kept.name, merged.name) if min(kept.name, merged.name) >= 0 else max(kept.name, merged.name)
        kept.labels, kept.is_identified = labels, kept.is_identified or merged.is_identified
        kept.members += merged.members
        for row in merged.members:
            self._entities[row] = kept

    def _follow(self, layer: Schema[Link]) -> None:
        article, row = self._scene.article, self._scene.index.row
        joins = [verdict in ("link", "evidence") for verdict in article.column(layer, "verdict")]
        if any(joins):
            columns = [list(compress(article.column(layer, name), joins)) for name in Link._fields[:4]]
            for one, other in zip(map(row, *columns[:2]), map(row, *columns[2:]), strict=True):
                if one >= 0 and other >= 0:
                    self.join(one, other)

    def _alone(self, row: int) -> Entity:
        own = fit(self._weights[row])
        kind = self._scene.mentions[row].kind
        is_gendered = abs(own.he - own.she) == 1 and not own.it
        trust = _SURE if is_gendered else _NAMED if kind == "name" else _DESCRIBED
        return Entity([row], own, trust, row if kind == "name" else -1, kind in _IDENTIFYING)
