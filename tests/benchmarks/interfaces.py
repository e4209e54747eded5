"""Every command on small and large inputs, against spaCy in the same run. `speed.py` has the pipelines' goals."""

import json
import shutil
import tempfile
from pathlib import Path

import inputs
from measuring import MUCOREF, SPACY_PYTHON, call_speed, call_speeds, cost_of, options, run_cost
from printing import print_header, print_row

from mucoref.resources.recipes.corpora.files import data_path

SPACY_COLD = "import sys, spacy; spacy.load('en_core_web_sm')(open(sys.argv[1]).read())"
SPACY_SAMPLE = 300
STORIES, QUICK_STORIES = 1000, 100
AFTER_NAMES = "dates parse coordination speakers quotes mentions agreement pleonastic patterns descriptions pronouns"


def row(work, cost, comparison=""):
    print_row(work, f"{cost.cpu:.2f}", comparison, f"{cost.megabytes:.0f}")


def times_spacy(speed, spacy):
    return f"{speed:,.0f} words a second, {speed / spacy:.2f} times spaCy's"


def size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def fresh_run(source, out, *settings):
    shutil.rmtree(out, ignore_errors=True)
    return run_cost(source, out, *settings)


def timed_run(title, source, out, spacy, *settings):
    cost = fresh_run(source, out, *settings)
    row(title, cost, times_spacy(json.loads((out / "summary.json").read_text())["words"] / cost.cpu, spacy))


def cold_starts(work, turns):
    """The best of several turns, as these are short enough for noise to matter."""
    story = inputs.stories(1)[0]
    article = inputs.write_files(work / "article", [story.source], ".sgm")
    plain = inputs.write_files(work / "plain", [story.text]) / "00000.txt"
    sentence = inputs.write_files(work / "sentence", ["Ida Prowse sold her mill."])
    fresh_run(article, work / "one", "--pipeline=penn")
    fresh_run(article, work / "one")
    cases = {
        "spaCy: import, load and read one article": lambda: cost_of(SPACY_PYTHON, "-P", "-c", SPACY_COLD, plain),
        "`run`, one sentence": lambda: fresh_run(sentence, work / "short"),
        "`run`, one article": lambda: fresh_run(article, work / "one"),
        "`score`, one article": lambda: cost_of(MUCOREF, "score", work / "one/response", work / "one"),
        "`--help`": lambda: cost_of(MUCOREF, "--help"),
    }
    costs = [min(each) for each in zip(*([case() for case in cases.values()] for _ in range(turns)), strict=True)]
    for title, cost in zip(cases, costs, strict=True):
        row(title, cost, f"{cost.cpu / costs[0].cpu:.2f} of spaCy's cold start")


def runs(work, spacy, count):
    sources = [each.source for each in inputs.stories(count)]
    files = inputs.write_files(work / "files", sources, ".sgm")
    timed_run(f"`run`, {count:,} stories as separate files", files, work / "default", spacy)
    print_row("Its layers on disk", "", f"{size(work / 'default/layers') / size(files):.1f} times the input", "")
    unused = (f"--set={layer}=none" for layer in AFTER_NAMES.split())
    timed_run("The same, front end and names alone", files, work / "names", spacy, "--pipeline=penn", *unused)
    run_cost(files, work / "penn", "--pipeline=penn")  # its responses serve as keys
    others = {
        f"one file of {count:,} stories": ["\n".join(sources)],
        f"{count // 10} reports in capitals": [each.text for each in inputs.articles("muc3/*.xhtml")[: count // 10]],
        f"{3 * count // 10} tables": inputs.tables(3 * count // 10),
        f"a book of {200 * count:,} words": [inputs.book(200 * count)],
    }
    for number, (title, texts) in enumerate(others.items()):
        source = inputs.write_files(work / f"input{number}", texts, "" if "stories" in title else ".txt")
        timed_run(f"`run`, {title}", source, work / f"run{number}", spacy)
    print_row(
        "The book's layers on disk", "", f"{size(work / 'run3/layers') / size(work / 'input3'):.1f} times the input", ""
    )


def results(work, count):
    run, key = work / "default", work / "penn/response"
    row(f"`score`, {count:,} stories", cost_of(MUCOREF, "score", key, run))
    row(f"`compare --key`, {count:,} stories", cost_of(MUCOREF, "compare", work / "penn", run, "--key", key))
    for format in ("resolved", "conll", "conllu", "brat", "jsonl", "csv"):
        command = ("export", run, "--format", format, "--out", work / format)
        row(f"`export --format {format}`, {count:,} stories", cost_of(MUCOREF, *command))
    row(f"`report --key`, {count:,} stories", cost_of(MUCOREF, "report", run, "--key", key))
    phrases = "\n".join(f"{number} meat and poultry products" for number in range(10 * count))
    (work / "phrases.txt").write_text(phrases)
    with (work / "phrases.txt").open() as lines:
        row(f"`coordination`, {10 * count:,} phrases", cost_of(MUCOREF, "coordination", stdin=lines))
    row("`train`, 22 keys", cost_of(MUCOREF, "train", data_path("eval/dev/keys"), "--out", work / "model.npz"))


def main():
    quick = options(__doc__).parse_args().quick
    count = QUICK_STORIES if quick else STORIES
    texts = [each.text for each in inputs.stories(min(count, SPACY_SAMPLE))]
    spacy = call_speed("nlp.pipe", texts)
    print_header("Work", "CPU seconds", "Comparison", "Peak MB")
    print_row("spaCy's `nlp.pipe`", "", f"{spacy:,.0f} words a second", "")
    with tempfile.TemporaryDirectory() as scratch:
        cold_starts(Path(scratch), 1 if quick else 5)
        runs(Path(scratch), spacy, count)
        results(Path(scratch), count)
    speeds = call_speeds(("resolve_all", "nlp.pipe"), texts, 1 if quick else 3)
    print_row("`resolve_all`, warm, against `nlp.pipe`", "", times_spacy(*speeds), "")


if __name__ == "__main__":
    main()
