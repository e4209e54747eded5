"""Pleonastic `it` against the treebanks' `expl` relation, from gold tokens and predicted tags and trees."""

import numpy as np

from mucoref.annotators.common.schemas.agreement import PLEONASTIC
from mucoref.annotators.common.schemas.parse import PARSE
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import TOKENS
from mucoref.resources.recipes.corpora.treebanks import ewt, gum
from mucoref.resources.recipes.examples.gold import gold_shard


def counts(documents):
    """Right, found and wanted."""
    gold = gold_shard(documents)
    is_it = gold.strings(TOKENS, "form").map(lambda form: form.lower() == "it", bool)
    wanted = is_it & gold.strings(PARSE, "relation").map("expl".__eq__, bool)
    found = annotate(gold.showing(["sentences", "tokens"]), "pleonastic").array(PLEONASTIC, "token")
    return np.array([wanted[found].sum(), len(found), wanted.sum()])


if __name__ == "__main__":
    rows = {"GUM dev": counts(gum("dev")), "EWT dev": counts(ewt("dev"))}
    rows["Both"] = sum(rows.values())
    print("| Pleonastic *it* | In the key | Precision | Recall | F |\n|---|---|---|---|---|")
    for name, (right, found, wanted) in rows.items():
        scores = (right / found, right / wanted, 2 * right / (found + wanted))
        print(f"| {name} | {wanted} | {' | '.join(f'{100 * score:.1f}' for score in scores)} |")
