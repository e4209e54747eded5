"""Each tagger and the vote on gold tokens, base noun phrases on held-out MASC, and what the layers cost on Reuters."""

import math
import time
from collections import Counter

import numpy as np

from mucoref.annotators.chunks import BaseNounPhrases
from mucoref.annotators.common.schemas.tags import CHUNKS, POS
from mucoref.annotators.common.tagging.tag_set import NO_TAG, tag_numbers
from mucoref.annotators.pos_brill import BrillTagger
from mucoref.annotators.pos_hmm import HmmTagger
from mucoref.annotators.pos_maxent import MaxentTagger
from mucoref.annotators.vote import Vote
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.engine.sharding import shards
from mucoref.pipeline.formats.source import read_file
from mucoref.pipeline.layers import Shard
from mucoref.resources.recipes.corpora.files import data_path
from mucoref.resources.recipes.corpora.treebanks import ewt, gum, masc
from mucoref.resources.recipes.examples.base_phrases import gold_chunks
from mucoref.resources.recipes.examples.gold import gold_shard
from mucoref.resources.recipes.examples.tag_conventions import in_gum_conventions

TAGGERS = MaxentTagger(), BrillTagger(), HmmTagger(), Vote()
RELATIVE_TAGS = ("WDT", "WP")


def right_tags(documents, every_token: bool) -> dict[str, np.ndarray]:
    """For each layer, whether each token is right. Unless `every_token`, those with foreign gold tags are left out."""
    gold = gold_shard(documents)
    tagged = annotate(gold.showing(["sentences", "tokens"]), "pos")
    tags = tag_numbers(gold.strings(POS, "tag"))
    scored = (tags != NO_TAG) | every_token
    return {each.writes.name: (tag_numbers(tagged.strings(each.writes, "tag")) == tags)[scored] for each in TAGGERS}


def sign_test(wins: int, losses: int) -> float:
    tail = sum(math.comb(wins + losses, count) for count in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / 2 ** (wins + losses))


def tag_table(masc_dev) -> None:
    keyed = {path.stem for path in data_path("eval/dev/articles").iterdir()}
    corpora = {
        "GUM dev, written genres": right_tags([each for each in gum("dev") if each.name in keyed], True),
        "EWT dev, in GUM's conventions": right_tags([*map(in_gum_conventions, ewt("dev"))], False),
        "MASC held out, in GUM's conventions": right_tags([*map(in_gum_conventions, masc_dev)], False),
    }
    names = " | ".join(each.writes.name for each in TAGGERS)
    print(f"| Tag accuracy | Tokens | {names} | Vote against maxent: mends, spoils, p |\n{'|---' * 7}|")
    for corpus, right in corpora.items():
        wins, losses = int((right["pos"] > right["pos_maxent"]).sum()), int((right["pos"] < right["pos_maxent"]).sum())
        figures = " | ".join(f"{100 * each.mean():.2f}" for each in right.values())
        print(f"| {corpus} | {len(right['pos'])} | {figures} | {wins}, {losses}, {sign_test(wins, losses):.2g} |")


def chunk_spans(shard: Shard) -> set[tuple[int, int]]:
    return set(zip(shard.array(CHUNKS, "start").tolist(), shard.array(CHUNKS, "end").tolist(), strict=True))


def chunk_table(documents) -> None:
    gold = gold_shard(documents).plus(CHUNKS.name, gold_chunks(documents))
    marked, found = chunk_spans(gold), chunk_spans(annotate(gold.showing(["sentences", "tokens"]), "chunks"))
    relatives = {(at, at + 1) for at, tag in enumerate(gold.strings(POS, "tag").tolist()) if tag in RELATIVE_TAGS}
    print(
        "\n| Base NPs on held-out MASC, from predicted tags | Phrases | Recall | Precision | F |\n" + "|---" * 5 + "|"
    )
    for name, key, response in ("All", marked, found), ("Less wh-pronouns", marked - relatives, found - relatives):
        right = 100 * len(key & response)
        scores = right / len(key), right / len(response), 2 * right / (len(key) + len(response))
        print(f"| {name} | {len(key)} | {' | '.join(f'{each:.2f}' for each in scores)} |")


def reuters_shards() -> list[Shard]:
    files = sorted(data_path("sgml/reuters21578").glob("*.sgm"))
    articles = [article for path in files for article in read_file(path, path.name).articles]
    groups = shards(articles, lambda article: (article.doc, len(article.text.text)))
    return [annotate(Shard([article.text for article in group]), "tokens") for group in groups]


def cost_table() -> None:
    """Models are loaded by now, and loops compiled."""
    seconds, words = Counter(), 0
    for shard in reuters_shards():
        words += len(shard.text.split())
        for annotator in (*TAGGERS, BaseNounPhrases()):
            started = time.process_time()
            shard = shard.plus(annotator.writes.name, annotator.annotate(shard))
            seconds[annotator.writes.name] += time.process_time() - started
    print(f"\n| Layer, on {words} words of Reuters | CPU microseconds a word |\n|---|---|")
    for layer, spent in {**seconds, "all": seconds.total()}.items():
        print(f"| {layer} | {1e6 * spent / words:.2f} |")


if __name__ == "__main__":
    held_out = masc("dev")
    tag_table(held_out)
    chunk_table(held_out)
    cost_table()
