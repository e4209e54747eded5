"""Attachment scores on the treebanks' dev splits, scores for the relations that coreference needs, and the cost."""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from mucoref.annotators.common.schemas.parse import PARSE
from mucoref.annotators.common.views.syntax import Syntax
from mucoref.annotators.parse import Parser
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.source import read_file
from mucoref.pipeline.layers import TOKENS, Shard
from mucoref.resources.recipes.corpora.files import data_path
from mucoref.resources.recipes.corpora.treebanks import SPOKEN_GENRES, ewt, gum
from mucoref.resources.recipes.examples.gold import gold_shard

RELATIONS = ("nsubj", "obj", "cop", "expl", "nmod:poss", "compound", "flat", "appos", "conj", "acl:relcl", "ccomp")
ARTICLES_IN_A_SHARD = 200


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
    print("| Gold tokens, predicted tags; punctuation and subtypes count | Tokens | UAS | LAS |\n|---|---|---|---|")
    for name, split in splits.items():
        (gold_heads, gold_relations), (heads, relations) = map(arcs, gold_and_predicted(split))
        attached = heads == gold_heads
        labelled = attached & (relations == gold_relations)
        print(f"| {name} | {len(heads):,} | {100 * attached.mean():.1f} | {100 * labelled.mean():.1f} |")


def relation_table() -> None:
    gold, predicted = gold_and_predicted(gum("dev"))
    (gold_heads, gold_relations), (heads, relations) = arcs(gold), arcs(predicted)
    right = (heads == gold_heads) & (relations == gold_relations)
    print("\n| GUM dev | In the key | Precision | Recall |\n|---|---|---|---|")
    for relation in RELATIONS:
        wanted, found = gold_relations == relation, relations == relation
        print(f"| {relation} | {wanted.sum()} | {100 * right[found].mean():.1f} | {100 * right[wanted].mean():.1f} |")
    keys, responses = noun_phrases(gold), noun_phrases(predicted)
    shared = 100 * len(keys & responses)
    print(f"| noun-phrase extents | {len(keys)} | {shared / len(responses):.1f} | {shared / len(keys):.1f} |")


def noun_phrases(shard: Shard) -> set[tuple[int, int, int]]:
    """The subtrees of nouns that are arguments or modifiers in their own right."""
    roles = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
    return {
        (index, syntax.start(token), syntax.end(token))
        for index, syntax in enumerate(map(Syntax, shard))
        for token, relation in enumerate(syntax.relations)
        if syntax.tags[token].startswith("NN") and relation.partition(":")[0] in roles
    }


def cost_table() -> None:
    files = sorted(data_path("sgml").glob("reuters21578/*.sgm*"))[:2]
    texts = [article.text for path in files for article in read_file(path, path.name).articles]
    parts = (texts[start : start + ARTICLES_IN_A_SHARD] for start in range(0, len(texts), ARTICLES_IN_A_SHARD))
    shards = [annotate(Shard(part), "pos") for part in parts]
    Parser().annotate(shards[0])
    started = time.process_time()
    for shard in shards:
        Parser().annotate(shard)
    spent = 1e6 * (time.process_time() - started)
    words, tokens = sum(len(text.text.split()) for text in texts), sum(len(shard[TOKENS]) for shard in shards)
    print("\n| Reuters | Words | CPU µs a word | CPU µs a token |\n|---|---|---|---|")
    print(f"| {len(texts)} articles | {words:,} | {spent / words:.1f} | {spent / tokens:.1f} |")


if __name__ == "__main__":
    with threadpool_limits(1):
        attachment_table()
        relation_table()
        cost_table()
