"""The mentions among which a linker chooses, and what the link layers say of them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from ....pipeline.layers import Layer, Link, Schema, Shard, Strings
from ....pipeline.partition import Partition
from ...common.anaphora.scene import Scene
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.entities import ENTITIES, NAMES
from ...common.schemas.linker import EXTRA_MENTIONS
from ...common.schemas.mentions import DESCRIPTIONS, MENTIONS, PATTERNS, PRONOUNS

RULE_LAYERS = (NAMES.name, PATTERNS.name, DESCRIPTIONS.name, PRONOUNS.name)
"""The link layers that the models have learned to weigh. The verdicts of a layer that a user adds simply hold."""


class MentionLink(NamedTuple):
    """A row of a link layer, between two rows of an article's mentions."""

    anaphor: int
    antecedent: int
    layer: str
    verdict: str
    rule: str
    probability: float

    @property
    def joins(self) -> bool:
        return self.verdict in ("link", "evidence")


class Candidates:
    """One article's."""

    def __init__(self, scene: Scene, link_layers: Sequence[Schema[Link]]) -> None:
        self.scene = scene
        self.layers = {layer.name: layer for layer in link_layers if layer in scene.article}
        self.ends = {name: _ends(scene, layer) for name, layer in self.layers.items()}
        """For each row of each layer, its anaphor and its antecedent; -1 for a span that is no mention."""

    @cached_property
    def links(self) -> list[MentionLink]:
        """Without the many candidates that the rules turned down."""
        return [link for layer in self.layers.values() for link in self._links_of(layer)]

    def __len__(self) -> int:
        return len(self.scene.mentions)

    def joined_by(self, layers: Collection[str]) -> list[int]:
        """For each mention, a number that it shares with those to which these layers link it."""
        partition = Partition()
        for link in self.links:
            if link.layer in layers and link.joins:
                partition.join(link.anaphor, link.antecedent)
        return list(map(partition.find, range(len(self))))

    @cached_property
    def namesakes(self) -> list[int]:
        return self.joined_by([NAMES.name])

    @cached_property
    def name_types(self) -> dict[int, str]:
        """For each mention that is a name."""
        article = self.scene.article
        types = article.column(ENTITIES, "type") if ENTITIES in article else []
        mentions = enumerate(self.scene.mentions if types else ())
        return {row: types[each.name] for row, each in mentions if each.kind == "name" and each.name >= 0}

    @cached_property
    def rule_chains(self) -> list[int]:
        return self.joined_by(RULE_LAYERS)

    def _links_of(self, layer: Schema[Link]) -> Iterator[MentionLink]:
        column = partial(self.scene.article.column, layer)
        probabilities = column("probability") if "probability" in self.scene.article.shard[layer].columns else repeat(1)
        left_out = "lost" if layer.name in RULE_LAYERS else ""
        rows = zip(*self.ends[layer.name], column("verdict"), column("rule"), probabilities, strict=False)
        for anaphor, antecedent, verdict, rule, probability in rows:
            if verdict != left_out and anaphor != antecedent and anaphor >= 0 and antecedent >= 0:
                yield MentionLink(anaphor, antecedent, layer.name, verdict, rule, probability)


def candidates_of(shard: Shard, link_layers: Sequence[Schema[Link]]) -> list[Candidates]:
    return [Candidates(Scene(article), link_layers) for article in shard]


def _ends(scene: Scene, layer: Schema[Link]) -> tuple[list[int], list[int]]:
    column, row = partial(scene.article.column, layer), scene.index.cited
    anaphors = list(map(row, column("start"), column("end")))
    return anaphors, list(map(row, column("antecedent_start"), column("antecedent_end")))


def with_extra_mentions(shard: Shard, kinds: Collection[str]) -> Shard:
    """The shard with the extra mentions of these kinds among the rows of `mentions` and `agreement`."""
    if EXTRA_MENTIONS not in shard or not kinds:
        return shard
    extras = shard[EXTRA_MENTIONS]
    chosen = np.flatnonzero(shard.strings(EXTRA_MENTIONS, "kind").among(*kinds))
    extra: dict[str, Any] = {name: column[chosen] for name, column in extras.columns.items()}
    is_part = extra["kind"].among("name", "date")
    is_person, is_place, is_firm = (extra["type"].among(each) for each in ("person", "place", "corporation"))
    mentions = extra | {
        "min_start": np.where(is_part | is_person, extra["start"], extra["head"]),
        "min_end": extra["end"],
        "core_end": extra["end"],
        "modifier": is_part,
    }
    agreement = {
        **dict.fromkeys(("male", "female"), is_person / 2),
        "neuter": ~is_person,
        "singular": ~extra["kind"].among("nominal") | is_person,
        "person": is_person,
        "place": is_place,
        "organization": is_firm,
        "thing": extra["kind"].among("verb", "date"),
    }
    articles = np.append(shard[MENTIONS].article_of_rows(), extras.article_of_rows()[chosen])
    starts, ends = (np.append(shard[MENTIONS].columns[name], extra[name]) for name in ("start", "end"))  # type: ignore[arg-type]
    order, counts = np.lexsort((-ends, starts, articles)), np.bincount(articles, minlength=len(shard))
    for schema, added in ((MENTIONS, mentions), (AGREEMENT, agreement)):
        columns = {
            name: _joined(shard[schema].columns[name], added.get(name, schema.defaults.get(name)), len(chosen))[order]
            for name in schema.columns
        }
        shard = shard.plus(schema.name, Layer(columns, counts))
    return shard


def _joined(column: Any, added: Any, size: int) -> Any:
    if isinstance(column, Strings):
        return Strings.join(
            [column, added if isinstance(added, Strings) else Strings(np.zeros(size, np.int32), [added])]
        )
    return np.append(column, np.broadcast_to(added, size).astype(column.dtype))
