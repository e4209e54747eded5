"""Attachment scores on the treebanks' dev splits, scores for the relations that coreference needs, and the cost."""

import numpy as np
from layer_costs import cost_table
from printing import percent, print_header, print_row
from threadpoolctl import threadpool_limits

from mucoref.annotators.common.schemas.parse import PARSE
from mucoref.annotators.common.views.syntax import Syntax
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import Shard
from mucoref.resources.recipes.corpora.treebanks import SPOKEN_GENRES, ewt, gum
from mucoref.resources.recipes.examples.gold import gold_shard

RELATIONS = ("nsubj", "obj", "cop", "expl", "nmod:poss", "compound", "flat", "appos", "conj", "acl:relcl", "ccomp")


def gold_and_predicted(documents) -> tuple[Shard, Shard]:
    gold = gold_shard(documents)
    return gold, annotate(gold.showing(["sentences", "tokens"]), "parse")


def arcs(shard: Shard):
    return shard.array(PARSE, "head"), np.array(shard.strings(PARSE, "relation").tolist())


def attachment_table() -> None:
    documents = gum("dev")
    splits = {
        "GUM dev": documents,
        "GUM dev, written genres": [each for each in documents if each.genre not in SPOKEN_GENRES],
        "GUM dev, news": [each for each in documents if each.genre == "news"],
        "EWT dev": ewt("dev"),
    }
    print_header("Gold tokens, predicted tags; punctuation and subtypes count", "Tokens", "UAS", "LAS")
    for name, split in splits.items():
        (gold_heads, gold_relations), (heads, relations) = map(arcs, gold_and_predicted(split))
        attached = heads == gold_heads
        labelled = attached & (relations == gold_relations)
        print_row(name, f"{len(heads):,}", percent(attached.mean()), percent(labelled.mean()))


def relation_table() -> None:
    gold, predicted = gold_and_predicted(gum("dev"))
    (gold_heads, gold_relations), (heads, relations) = arcs(gold), arcs(predicted)
    right = (heads == gold_heads) & (relations == gold_relations)
    print_header("GUM dev", "In the key", "Precision", "Recall")
    for relation in RELATIONS:
        wanted, found = gold_relations == relation, relations == relation
        print_row(relation, wanted.sum(), percent(right[found].mean()), percent(right[wanted].mean()))
    keys, responses = noun_phrases(gold), noun_phrases(predicted)
    shared = 100 * len(keys & responses)
    print_row("noun-phrase extents", len(keys), f"{shared / len(responses):.1f}", f"{shared / len(keys):.1f}")


def noun_phrases(shard: Shard) -> set[tuple[int, int, int]]:
    """The subtrees of nouns that are arguments or modifiers in their own right."""
    roles = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
    return {
        (index, syntax.start(token), syntax.end(token))
        for index, syntax in enumerate(map(Syntax, shard))
        for token, relation in enumerate(syntax.relations)
        if syntax.tags[token].startswith("NN") and relation.partition(":")[0] in roles
    }


if __name__ == "__main__":
    with threadpool_limits(1):
        attachment_table()
        relation_table()
        cost_table("parse")
