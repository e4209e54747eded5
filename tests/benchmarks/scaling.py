"""What a swap costs, how time and memory grow, what a second worker gains, and whether kills do harm."""

import argparse
import random
import subprocess
import tempfile
import time
from pathlib import Path

from inputs import book, write_collection, write_files
from measuring import MUCOREF, QUIET, cost_of
from printing import print_header, print_row

import mucoref
from mucoref.pipeline.shipped import resource
from mucoref.resources.recipes.corpora.files import data_path


def run(source, out, *options):
    return cost_of(MUCOREF, "run", source, "--out", out, *options)


def output(out):
    paths = [out / "chains.jsonl", *(out / "response").rglob("*")]
    return {path.relative_to(out): path.read_bytes() for path in paths if path.is_file()}


def swap(work):
    reuters, options = data_path("sgml/reuters21578"), ("--pipeline=penn", "--jobs=1")
    full = run(reuters, work / "run", *options)
    yield "Full `penn` run on Reuters", f"{full.cpu:.1f} s"
    for title, settings in [
        ("Nothing changed", []),
        ("`pronouns=recency`", ["--set=pronouns=recency"]),
        ("Undone", []),
    ]:
        cost = run(reuters, work / "run", *options, *settings)
        computed = [name for name, each in mucoref.Run(work / "run").summary["layers"].items() if each["computed"]]
        yield title, f"{cost.cpu:.1f} s, {cost.cpu / full.cpu:.0%} of it; computes {', '.join(computed) or 'nothing'}"


def growth(title, small, large, work):
    costs = [run(source, work / f"{source.name}-run", "--jobs=1") for source in (small, large)]
    memory = f"{costs[0].megabytes:.0f} to {costs[1].megabytes:.0f} MB"
    yield title, f"{costs[1].cpu / costs[0].cpu:.1f} times the CPU ({costs[1].cpu:.0f} s); peak memory {memory}"


def length(work):
    books = [write_files(work / str(words), [book(words)]) for words in (30_000, 300_000)]
    return growth("One article of 30,000, then 300,000 words", *books, work)


def number(work):
    collections = [write_collection(work / str(count), count) for count in (10_000, 100_000)]
    return growth("10,000, then 100,000 short articles", *collections, work)


def workers(work):
    from distributed import LocalCluster

    batch = write_collection(work / "batch", 30_000)
    one, two = (run(batch, work / f"pool{jobs}", f"--jobs={jobs}").wall for jobs in (1, 2))
    assert output(work / "pool1") == output(work / "pool2")
    yield "Two local workers against one, 30,000 articles", f"{one / two:.2f} times as fast"
    walls = []
    for count in (1, 2):
        with LocalCluster(n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
            walls.append(run(batch, work / f"dask{count}", "--scheduler", cluster.scheduler_address).wall)
        assert output(work / f"dask{count}") == output(work / "pool1")
    yield "Two Dask workers against one", f"{walls[0] / walls[1]:.2f} times as fast"


def kills(work, rounds=20):
    source, chance = data_path("sgml/reuters21578/reut2-021.sgm"), random.Random(0)
    seconds = run(source, work / "undisturbed", "--jobs=1").wall
    identical = 0
    for attempt in range(rounds):
        out, jobs = work / str(attempt), f"--jobs={1 + attempt % 2}"
        process = subprocess.Popen([MUCOREF, "run", source, "--out", out, jobs], **QUIET)
        time.sleep(chance.uniform(0.05, 0.9) * seconds)
        process.kill()
        process.wait()
        run(source, out, "--jobs=1")
        identical += output(out) == output(work / "undisturbed")
    yield f"{rounds} kills at random moments, each resumed", f"{identical} identical outputs"


def main():
    parts = {part.__name__: part for part in (swap, length, number, workers, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    print_header("Case", "Result")
    for name in parser.parse_args().parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            run(resource("samples/articles"), Path(scratch, "compiled"))
            for title, result in parts[name](Path(scratch)):
                print_row(title, result)


if __name__ == "__main__":
    main()
