"""Each tagger and the vote on gold tokens, base noun phrases on held-out MASC, and what the layers cost on Reuters."""

import numpy as np
from layer_costs import cost_table
from printing import percent, print_header, print_row, recall_precision_f
from scipy.stats import binomtest

from mucoref.annotators.common.schemas.tags import CHUNKS, NO_TAG, POS, tag_numbers
from mucoref.annotators.tagging.pos_brill import BrillTagger
from mucoref.annotators.tagging.pos_hmm import HmmTagger
from mucoref.annotators.tagging.pos_maxent import MaxentTagger
from mucoref.annotators.tagging.vote import Vote
from mucoref.pipeline.engine.memory import annotate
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


def tag_table(masc_dev) -> None:
    keyed = {path.stem for path in data_path("eval/dev/articles").iterdir()}
    corpora = {
        "GUM dev, written genres": right_tags([each for each in gum("dev") if each.name in keyed], True),
        "EWT dev, in GUM's conventions": right_tags([*map(in_gum_conventions, ewt("dev"))], False),
        "MASC held out, in GUM's conventions": right_tags([*map(in_gum_conventions, masc_dev)], False),
    }
    names = (each.writes.name for each in TAGGERS)
    print_header("Tag accuracy", "Tokens", *names, "Vote against maxent: mends, spoils, p")
    for corpus, right in corpora.items():
        wins, losses = int((right["pos"] > right["pos_maxent"]).sum()), int((right["pos"] < right["pos_maxent"]).sum())
        test = f"{wins}, {losses}, {binomtest(wins, wins + losses).pvalue:.2g}"
        print_row(corpus, len(right["pos"]), *(percent(each.mean(), 2) for each in right.values()), test)


def chunk_spans(shard: Shard) -> set[tuple[int, int]]:
    return set(zip(shard.array(CHUNKS, "start").tolist(), shard.array(CHUNKS, "end").tolist(), strict=True))


def chunk_table(documents) -> None:
    gold = gold_shard(documents).plus(CHUNKS.name, gold_chunks(documents))
    marked, found = chunk_spans(gold), chunk_spans(annotate(gold.showing(["sentences", "tokens"]), "chunks"))
    relatives = {(at, at + 1) for at, tag in enumerate(gold.strings(POS, "tag").tolist()) if tag in RELATIVE_TAGS}
    print_header("Base NPs on held-out MASC, from predicted tags", "Phrases", "Recall", "Precision", "F")
    for name, key, response in ("All", marked, found), ("Less wh-pronouns", marked - relatives, found - relatives):
        print_row(name, len(key), *recall_precision_f(len(key & response), len(key), len(response), 2))


if __name__ == "__main__":
    held_out = masc("dev")
    tag_table(held_out)
    chunk_table(held_out)
    cost_table(*(each.writes.name for each in TAGGERS), "chunks")
