"""Keys with the layers that a pipeline predicts for their texts, as a model will meet them at run time."""

from collections.abc import Collection, Iterator, Sequence

from ....annotators.linking.common.candidates import RULE_LAYERS, Candidates, candidates_of, with_extra_mentions
from ....annotators.linking.common.keys import Key
from ....pipeline.engine.memory import annotate
from ....pipeline.engine.sharding import shards
from ....pipeline.layers import Shard, links

LINKERS_INPUTS = ("extra_mentions", "pleonastic", "quotes", *RULE_LAYERS)


def predicted(keys: Sequence[Key], *layers: str, pipeline: str) -> Iterator[tuple[Shard, Sequence[Key]]]:
    for batch in shards(keys, lambda key: (key.name, len(key.text.text))):
        yield annotate(Shard([key.text for key in batch]), *layers, pipeline=pipeline), batch


def predicted_candidates(
    keys: Sequence[Key], extra_kinds: Collection[str]
) -> Iterator[tuple[Shard, list[Candidates], Sequence[Key]]]:
    """All that a linker reads."""
    for shard, batch in predicted(keys, *LINKERS_INPUTS, pipeline="default"):
        shard = with_extra_mentions(shard, extra_kinds)
        yield shard, candidates_of(shard, list(map(links, RULE_LAYERS))), batch
