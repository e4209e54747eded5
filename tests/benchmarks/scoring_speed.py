"""Scoring speed: against scorch (`pip install scorch`), and as the corpus and the document grow."""

import json
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from printing import print_header, print_row
from scorch import main as scorch

from mucoref.pipeline.scoring.api import MarkedDocument, Mention, read_key, score
from mucoref.resources.recipes.corpora.files import data_path

SEED = 6


def cpu_seconds(work, repeats=5):
    timings = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        timings.append(time.process_time() - start)
    return min(timings)


def spoiled(key, rng):
    """A response of ordinary quality: some mentions lost, some too long, some in a neighbour's chain or a new one."""
    mentions = sorted(key.mentions)
    changed = {}
    for at, (start, end, chain, *_) in enumerate(mentions):
        fate = rng.random()
        if fate < 0.1:
            continue
        if fate < 0.2:
            end = min(end + 1, len(key.text))
        elif fate < 0.3:
            chain = mentions[max(at - rng.randint(1, 10), 0)].chain
        elif fate < 0.4:
            chain += len(mentions)
        changed[start, end] = Mention(start, end, chain)
    return replace(key, mentions=list(changed.values()))


def book(size, rng):
    """A few protagonists throughout, among many small chains that overlap, so that CEAF's graph is connected."""
    chains = [rng.randrange(20) if rng.random() < 0.3 else 20 + (at + rng.randrange(40)) // 4 for at in range(size)]
    mentions = [Mention(6 * at, 6 * at + 3, chain) for at, chain in enumerate(chains)]
    return MarkedDocument("book", "Ann & " * size, mentions, "jsonl")


def clusters(document):
    return [[mention[:2] for mention in chain] for chain in document.chains()]


def against_scorch_in_memory(keys, responses):
    as_sets = [[list(map(set, clusters(side))) for side in pair] for pair in zip(keys, responses, strict=True)]
    ours = score(keys, responses, singletons=True)
    for article, pair in zip(ours.articles, as_sets, strict=True):
        for name, metric in zip(("muc", "bcub", "ceafm", "ceafe", "blanc"), scorch.METRICS.values(), strict=True):
            assert abs(article[name].f1 - metric(*pair)[2]) < 1e-9, (article.doc, name)
    return (
        cpu_seconds(lambda: score(keys, responses, singletons=True)["conll"]),
        cpu_seconds(lambda: [metric(*pair) for pair in as_sets for metric in scorch.METRICS.values()], 2),
    )


def against_scorch_from_files(keys, responses):
    """Each scorer reads its own JSON."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for side, documents in (("key", keys), ("response", responses)):
            lines = [json.dumps({"doc": each.doc, "text": each.text, "clusters": clusters(each)}) for each in documents]
            (folder / f"{side}.jsonl").write_text("\n".join(lines))
            (folder / side).mkdir()
            for each in documents:
                named = {number: list(map(str, chain)) for number, chain in enumerate(clusters(each))}
                (folder / side / f"{each.doc}.json").write_text(json.dumps({"type": "clusters", "clusters": named}))
        return (
            cpu_seconds(lambda: score(folder / "key.jsonl", folder / "response.jsonl", singletons=True)["conll"]),
            cpu_seconds(lambda: list(scorch.process_dirs(folder / "key", folder / "response")), 2),
        )


def main():
    rng = random.Random(SEED)
    keys = [replace(key, format="jsonl") for key in read_key(data_path("eval/train/keys"))]
    responses = [spoiled(key, rng) for key in keys]
    long_key = book(2_000, rng)
    print_header("Data", "mucoref, all metrics (s)", "scorch, without LEA (s)", "Ratio")
    for label, (ours, theirs) in {
        f"{len(keys)} GUM articles, in memory": against_scorch_in_memory(keys, responses),
        f"{len(keys)} GUM articles, from files": against_scorch_from_files(keys, responses),
        "One document of 2,000 mentions": against_scorch_in_memory([long_key], [spoiled(long_key, rng)]),
    }.items():
        print_row(label, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}")

    print_header("Data", "Matching", "Key mentions", "CPU seconds", "µs a mention")
    workloads = [(f"{len(keys) * times:,} articles", keys * times, responses * times) for times in (1, 4, 16)]
    workloads += [("One document", [key], [spoiled(key, rng)]) for key in (book(20_000, rng), book(80_000, rng))]
    for label, *sides in workloads:
        size = sum(len(key.mentions) for key in sides[0])
        for match in ("exact", "min"):
            seconds = cpu_seconds(lambda sides=sides, match=match: score(*sides, match=match), 1)
            print_row(label, match, f"{size:,}", f"{seconds:.2f}", f"{1e6 * seconds / size:.1f}")


if __name__ == "__main__":
    main()
