"""The project's labels: their size, the recall of the linkers' candidates, and what more labels give."""

import tempfile
from collections import Counter
from pathlib import Path
from typing import get_args

from linker import conll, news_keys
from printing import percent, print_header, print_row

from mucoref.annotators.common.schemas.linker import ExtraKind
from mucoref.annotators.linking.common.truth import align_key
from mucoref.annotators.linking.linker.training import train
from mucoref.resources.recipes.corpora.coreference import gum_keys
from mucoref.resources.recipes.examples.predicted_layers import predicted_candidates
from mucoref.resources.recipes.labels.record import split_of
from mucoref.resources.recipes.labels.store import genre_of, labelled_keys, load
from mucoref.resources.recipes.linker import batches_of

SHARES = (0, 1 / 8, 1 / 4, 1 / 2, 1)


def sizes():
    counts = Counter()
    for record in load():
        for genre in (genre_of(record), "total"):
            counts.update({(genre, "texts"): 1, (genre, "words"): record["words"], (genre, split_of(record["doc"])): 1})
    print_header("Genre", "Texts", "Of those, dev", "Words")
    for genre in sorted({genre for genre, _ in counts}):
        print_row(genre, *(f"{counts[genre, column]:,}" for column in ("texts", "dev", "words")))


def recall(keys, kinds):
    """The share of the keys' mentions whose head some candidate has."""
    found = sum(
        len(align_key(article.scene.article, key))
        for _, articles, batch in predicted_candidates(keys, kinds)
        for article, key in zip(articles, batch, strict=True)
    )
    return found / sum(len(key.mentions) for key in keys)


def main():
    sizes()
    sets = {
        "News": news_keys(),
        "GUM dev": gum_keys("dev", "ontonotes"),
        "Labels dev": labelled_keys("dev", "ontonotes"),
    }
    print_header("Candidates' recall", *sets)
    for name, kinds in (("`mentions`", ()), ("With `extra_mentions`", get_args(ExtraKind))):
        print_row(name, *(percent(recall(keys, kinds)) for keys in sets.values()))
    del sets["Labels dev"]
    print_header("Share of the labels", *sets)
    batches, used = list(batches_of([(gum_keys("train", "ontonotes"), 1)])), set()
    with tempfile.TemporaryDirectory() as scratch:
        for share in SHARES:
            added = [key for key in labelled_keys("train", "ontonotes", share) if key.name not in used]
            used.update(key.name for key in added)
            batches += batches_of([(added, 1)])
            train(batches).save(model := Path(scratch, f"{share}.npz"))
            print_row(share, *(percent(conll(keys, "default", f"linker.model={model}")) for keys in sets.values()))


if __name__ == "__main__":
    main()
