"""Keys with the layers that a pipeline predicts for their texts, as a model will meet them at run time."""

from collections.abc import Sequence

from ....annotators.common.keys import Key
from ....pipeline.engine.memory import annotate
from ....pipeline.engine.sharding import shards
from ....pipeline.layers import Shard


def predicted(keys: Sequence[Key], *layers: str, pipeline: str) -> Shard:
    batches = shards(keys, lambda key: (key.name, len(key.text.text)))
    parts = [annotate(Shard([key.text for key in batch]), *layers, pipeline=pipeline) for batch in batches]
    return Shard.join(parts)
