"""What single layers cost on the Reuters files, with no reading or writing counted."""

import time
from collections import Counter

from inputs import reuters
from printing import print_header, print_row

from mucoref.pipeline.engine.memory import apply
from mucoref.pipeline.engine.pipeline_file import load_pipeline
from mucoref.pipeline.engine.plan import plan
from mucoref.pipeline.engine.sharding import shards
from mucoref.pipeline.layers import Shard


def cost_table(*layers):
    """Loading and compiling are done first, on the first few articles."""
    steps, seconds = plan(load_pipeline("penn"), layers), Counter()
    apply(steps, Shard(reuters()[:20]))
    for batch in shards(enumerate(reuters()), lambda each: (str(each[0]), len(each[1].text))):
        shard = Shard([text for _, text in batch])
        for step in steps:
            started = time.process_time()
            shard = apply([step], shard)
            seconds[step.layer] += time.process_time() - started
    words = sum(len(each.text.split()) for each in reuters())
    costs = {layer: seconds[layer] for layer in layers}
    print_header(f"Layer, on {words:,} words of Reuters", "CPU microseconds a word")
    for layer, spent in (costs | ({"all": sum(costs.values())} if layers[1:] else {})).items():
        print_row(layer, f"{1e6 * spent / words:.2f}")
