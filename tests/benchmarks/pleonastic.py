"""Pleonastic `it` against the treebanks' `expl` relation, from gold tokens and predicted tags and trees."""

import numpy as np
from printing import print_header, print_row, recall_precision_f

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
    wanted = is_it & gold.strings(PARSE, "relation").among("expl")
    found = annotate(gold.showing(["sentences", "tokens"]), "pleonastic").array(PLEONASTIC, "token")
    return np.array([wanted[found].sum(), len(found), wanted.sum()])


if __name__ == "__main__":
    rows = {"GUM dev": counts(gum("dev")), "EWT dev": counts(ewt("dev"))}
    rows["Both"] = sum(rows.values())
    print_header("Pleonastic *it*", "In the key", "Recall", "Precision", "F")
    for name, (right, found, wanted) in rows.items():
        print_row(name, wanted, *recall_precision_f(right, wanted, found))
