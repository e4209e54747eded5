"""Floors on each pipeline's accuracy, about half a point below what it scores."""

import pytest

import mucoref

FLOORS = {
    "penn": {"dev MUC": 0.739, "dev": 0.613, "news": 0.693},
    "default": {"dev MUC": 0.770, "dev": 0.642, "news": 0.740},
    "neural": {"dev MUC": 0.797, "dev": 0.701, "news": 0.822},
    "large": {"dev MUC": 0.806, "dev": 0.717, "news": 0.838},
}


def scored(articles, key, out, ignore_zones=(), **options):
    run = mucoref.run(articles, out, jobs=1, **options)
    assert not run.summary["failed"]
    return mucoref.score(key, run.path, ignore_zones=ignore_zones)


@pytest.mark.parametrize("pipeline", FLOORS)
def test_muc_f_on_dev(data, tmp_path, pipeline):
    scores = scored(data / "eval/dev/articles", data / "eval/dev/keys", tmp_path, ["DD"], pipeline=pipeline)
    assert scores["muc"].f1 >= FLOORS[pipeline]["dev MUC"]


@pytest.mark.parametrize("split", ["dev", "news"])
@pytest.mark.parametrize("pipeline", FLOORS)
def test_conll_score(data, tmp_path, pipeline, split):
    folder = data / "eval" / split
    scores = scored(folder / "text", folder / "ontonotes-key.jsonl", tmp_path, pipeline=pipeline, scheme="ontonotes")
    assert sum(scores[metric].f1 for metric in ("muc", "bcub", "ceafe")) / 3 >= FLOORS[pipeline][split]
