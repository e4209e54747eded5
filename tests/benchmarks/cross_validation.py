"""The linker's settings, tried on GUM train: each document is resolved by a linker that was trained without it."""

import tempfile
from pathlib import Path

from linker import gum_score
from printing import percent, print_header, print_row

from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import Shard
from mucoref.resources.recipes.corpora.coreference import gum_keys
from mucoref.resources.recipes.linker import trained, training_keys

FOLDS = 3
CHOICES = [
    (),
    *((f"linker.threshold={threshold}",) for threshold in (0.2, 0.3, 0.38, 0.5)),
    ("linker.trusted={}",),
    ("mentions=mentions",),
]


def held_out_score(folds, models, scheme, pipeline, settings):
    shards = []
    for keys, model in zip(folds, models, strict=True):
        chosen = [*settings, *([f"linker.model={model}"] if pipeline == "default" else [])]
        shards.append(annotate(Shard([key.text for key in keys]), pipeline=pipeline, scheme=scheme, settings=chosen))
    return gum_score([key for keys in folds for key in keys], Shard.join(shards))


def main():
    muc, ontonotes = (sorted(gum_keys("train", each), key=lambda key: key.name) for each in ("muc", "ontonotes"))
    assert [key.name for key in muc] == [key.name for key in ontonotes]
    muc, ontonotes = ([keys[fold::FOLDS] for fold in range(FOLDS)] for keys in (muc, ontonotes))
    with tempfile.TemporaryDirectory() as scratch:
        models, every = [Path(scratch, f"{fold}.npz") for fold in range(FOLDS)], training_keys()
        for keys, model in zip(muc, models, strict=True):
            held_out = {key.name for key in keys}
            trained([key for key in every if key.name not in held_out]).save(model)
        print_header(f"{FOLDS}-fold, {sum(map(len, muc))} documents", "MUC F", "CoNLL")
        for pipeline, settings in [("penn", ()), *(("default", each) for each in CHOICES)]:
            links = held_out_score(muc, models, "muc7", pipeline, settings)["muc"]
            conll = held_out_score(ontonotes, models, "ontonotes", pipeline, settings)["conll"]
            print_row(f"`{' --set '.join([pipeline, *settings])}`", percent(links.f1), percent(conll.f1))


if __name__ == "__main__":
    main()
