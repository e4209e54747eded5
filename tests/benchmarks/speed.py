"""`make bench`: each speed goal beside its measured figure, and then each layer's share of a `default` run."""

import shutil
import tempfile
from itertools import islice
from pathlib import Path

from inputs import book, reuters_files, stories, write_files
from measuring import AVX2_ALONE, ENVIRONMENT, MUCOREF, call_speed, call_speeds, cost_of, options, run_cost
from printing import print_header, print_row

import mucoref
from mucoref.pipeline.shipped import resource

SAMPLES = resource("samples/articles")
TIMES_SPACY = {"penn": 4.5, "default": 3, "neural": 0.6, "large": 0.15}
STORIES = {"neural": 1000, "large": 400}
"""The slow pipelines read so many stories, and the others all the Reuters files."""
SPACY_WORDS = 40_000


def goal_row(work, goal, figure, notes, shown="{:.2f}", is_limit=False):
    is_met = figure <= goal if is_limit else figure >= goal
    wanted = f"{'at most' if is_limit else 'at least'} {shown.format(goal)}"
    print_row(work, wanted, shown.format(figure), "met" if is_met else "missed", notes)


def pipeline(name, work, quick):
    """Gives the rows of its table of layers. spaCy reads a sample of the same articles, right afterwards."""
    source = reuters_files(quick)
    if name in STORIES:
        sources = [each.source for each in stories(STORIES[name] // (20 if quick else 1))]
        source = write_files(work / "stories", ["\n".join(sources)], ".sgm")
    run_cost(SAMPLES, work / "compiled", f"--pipeline={name}")
    cost = run_cost(source, work / "run", f"--pipeline={name}")
    run = mucoref.Run(work / "run")
    words = run.summary["words"]
    step = 1 + words * (10 if quick else 1) // SPACY_WORDS
    spacy = call_speed("nlp.pipe", [article.text for article in islice(run, 0, None, step)])
    notes = f"{words / cost.cpu:,.0f} words a CPU-second against {spacy:,.0f}; {words:,} words; {cost.megabytes:.0f} MB"
    goal_row(f"`{name}`, times spaCy's `nlp.pipe`", TIMES_SPACY[name], words / cost.cpu / spacy, notes)
    seconds = {layer: effort["seconds"] for layer, effort in run.summary["layers"].items()}
    seconds["start-up, reading, writing"] = cost.cpu - sum(seconds.values())
    return [(layer, f"{1e6 * spent / words:.1f}", f"{spent / cost.cpu:.1%}") for layer, spent in seconds.items()]


def loop(work, quick):
    texts = [each.text for each in stories(20 if quick else 300)]
    ours, spacy = call_speeds(("resolve", "nlp"), texts, 1 if quick else 2)
    notes = f"{ours:,.0f} words a CPU-second against {spacy:,.0f}; {len(texts)} stories"
    goal_row("`resolve` in a loop, times `nlp(text)`", 2, ours / spacy, notes)


def reruns(work, quick):
    """Each is the best of three turns, on a copy of the full run."""

    def penn(out, *settings):
        return run_cost(reuters_files(quick), out, "--pipeline=penn", *settings, jobs=2)

    def again(*settings):
        shutil.rmtree(work / "copy", ignore_errors=True)
        return penn(shutil.copytree(work / "run", work / "copy"), *settings)

    run_cost(SAMPLES, work / "compiled", "--pipeline=penn")
    full = penn(work / "run")
    for title, goal, settings in [
        ("A run in which nothing changed", 0.08, []),
        ("A swap of `pronouns`", 0.15, ["--set=pronouns=recency"]),
    ]:
        cost = min((again(*settings) for _ in range(1 if quick else 3)), key=lambda each: each.wall)
        notes = f"{cost.wall:.2f} of {full.wall:.1f} s, wall time on two cores; {cost.cpu / full.cpu:.1%} of the CPU"
        goal_row(f"{title}, share of a full `penn` run", goal, cost.wall / full.wall, notes, "{:.1%}", is_limit=True)


def first(work, quick):
    cold, *later = (
        cost_of("env", f"NUMBA_CACHE_DIR={work / 'loops'}", MUCOREF, "run", SAMPLES, "--out", work / str(turn)).cpu
        for turn in range(4)
    )
    warm = sorted(later)[1]
    notes = f"{cold:.1f} CPU seconds against {warm:.2f}, on the samples"
    goal_row("The very first run, times a warm one", 10, cold / warm, notes, "{:.1f}", is_limit=True)


def memory(work, quick):
    words = 30_000 if quick else 300_000
    run_cost(SAMPLES, work / "compiled")
    cost = run_cost(write_files(work / "book", [book(words)]), work / "run")
    notes = f"{cost.cpu:.1f} CPU seconds"
    goal_row(f"One article of {words:,} words, peak memory", 500, cost.megabytes, notes, "{:.0f} MB", is_limit=True)


def main():
    others = {part.__name__: part for part in (loop, reruns, first, memory)}
    parser = options(__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join([*TIMES_SPACY, *others])}; by default all")
    parser.add_argument("--avx2", action="store_true", help="keep numba, numpy, OpenBLAS and Arrow from AVX-512")
    arguments = parser.parse_args()
    ENVIRONMENT.update(AVX2_ALONE if arguments.avx2 else {})
    print("Set:", "; ".join(f"{name}={ENVIRONMENT[name]}" for name in AVX2_ALONE if name in ENVIRONMENT) or "nothing")
    print_header("Work", "Goal", "Measured", "Result", "Notes")
    layers = {}
    for part in arguments.parts or [*TIMES_SPACY, *others]:
        with tempfile.TemporaryDirectory() as scratch:
            if part in TIMES_SPACY:
                layers[part] = pipeline(part, Path(scratch), arguments.quick)
            else:
                others[part](Path(scratch), arguments.quick)
    if "default" in layers:
        print_header("Layer of `default`", "Microseconds a word", "Share")
        for row in layers["default"]:
            print_row(*row)


if __name__ == "__main__":
    main()
