"""How time and memory grow, what a second worker gains, and whether kills do harm."""

import random
import subprocess
import tempfile
import time
from pathlib import Path

from inputs import book, write_collection, write_files
from measuring import MUCOREF, QUIET, options, run_cost
from printing import print_header, print_row

from mucoref.pipeline.shipped import resource
from mucoref.resources.recipes.corpora.files import data_path


def output(out):
    paths = [out / "chains.jsonl", *(out / "response").rglob("*")]
    return {path.relative_to(out): path.read_bytes() for path in paths if path.is_file()}


def growth(title, small, large, work):
    costs = [run_cost(source, work / f"{source.name}-run") for source in (small, large)]
    memory = f"{costs[0].megabytes:.0f} to {costs[1].megabytes:.0f} MB"
    yield title, f"{costs[1].cpu / costs[0].cpu:.1f} times the CPU ({costs[1].cpu:.0f} s); peak memory {memory}"


def length(work, quick):
    books = [write_files(work / str(words), [book(words)]) for words in (30_000, 300_000)]
    return growth("One article of 30,000, then 300,000 words", *books, work)


def number(work, quick):
    counts = (500, 5_000) if quick else (10_000, 100_000)
    collections = [write_collection(work / str(count), count) for count in counts]
    return growth("{:,}, then {:,} short articles".format(*counts), *collections, work)


def workers(work, quick):
    from distributed import LocalCluster

    articles = 3_000 if quick else 30_000
    batch = write_collection(work / "batch", articles)
    one, two = (run_cost(batch, work / f"pool{jobs}", jobs=jobs).wall for jobs in (1, 2))
    assert output(work / "pool1") == output(work / "pool2")
    yield f"Two local workers against one, {articles:,} articles", f"{one / two:.2f} times as fast"
    walls = []
    for count in (1, 2):
        with LocalCluster(n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
            walls.append(run_cost(batch, work / f"dask{count}", "--scheduler", cluster.scheduler_address).wall)
        assert output(work / f"dask{count}") == output(work / "pool1")
    yield "Two Dask workers against one", f"{walls[0] / walls[1]:.2f} times as fast"


def kills(work, quick):
    rounds = 2 if quick else 20
    source, chance = data_path("sgml/reuters21578/reut2-021.sgm"), random.Random(0)
    seconds = run_cost(source, work / "undisturbed").wall
    identical = 0
    for attempt in range(rounds):
        out, jobs = work / str(attempt), f"--jobs={1 + attempt % 2}"
        process = subprocess.Popen([MUCOREF, "run", source, "--out", out, jobs], **QUIET)
        time.sleep(chance.uniform(0.05, 0.9) * seconds)
        process.kill()
        process.wait()
        run_cost(source, out)
        identical += output(out) == output(work / "undisturbed")
    yield f"{rounds} kills at random moments, each resumed", f"{identical} identical outputs"


def main():
    parts = {part.__name__: part for part in (length, number, workers, kills)}
    parser = options(__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    arguments = parser.parse_args()
    print_header("Case", "Result")
    for name in arguments.parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            run_cost(resource("samples/articles"), Path(scratch, "compiled"))
            for title, result in parts[name](Path(scratch), arguments.quick):
                print_row(title, result)


if __name__ == "__main__":
    main()
