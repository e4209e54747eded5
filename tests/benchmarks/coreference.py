"""MUC and CoNLL scores from raw text, and the Penn paper's tables 5 to 9 on our keys."""

import argparse
import tempfile
from pathlib import Path

from printing import percent, print_header, print_row

import mucoref
from mucoref.resources.recipes.corpora.files import data_path

COMPONENTS = [
    ("Table 5: names and dates", "names", "29 / 86"),
    ("Table 6: syntactic patterns", "patterns", "6 / 70"),
    ("Table 7: names and patterns", "names, patterns", "35 / 82"),
    ("Table 8: those and descriptions", "names, patterns, descriptions", "45 / 79"),
    ("Table 9: pronouns", "pronouns", "15 / 58"),
    ("Table 3: all", "names, patterns, descriptions, pronouns", "60 / 72"),
]
VARIANTS = ["pronouns.guess=true", "pronouns=recency", "coordination=none"]


def muc_score(split, work, pipeline, *settings):
    folder = data_path(f"eval/{split}")
    run = mucoref.run(folder / "articles", work / f"{split}-muc", pipeline=pipeline, settings=settings)
    assert not run.summary["failed"], run.summary["failed"]
    return mucoref.score(folder / "keys", run.path, ignore_zones=["DD"])


def conll_score(split, work, pipeline, *settings):
    folder = data_path(f"eval/{split}")
    run = mucoref.run(folder / "text", work / f"{split}-text", pipeline=pipeline, scheme="ontonotes", settings=settings)
    assert not run.summary["failed"], run.summary["failed"]
    return mucoref.score(folder / "ontonotes-key.jsonl", run.path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="dev", choices=["dev", "train"])
    parser.add_argument("--work", type=Path, help="keep the runs here, so that the next call reuses their layers")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        place = (arguments.split, arguments.work or Path(scratch))
        print_header("Pipeline", "MUC recall", "MUC precision", "MUC F", "CoNLL")
        for choice in [("default",), ("penn",), *(("penn", setting) for setting in VARIANTS)]:
            conll = percent(conll_score(*place, *choice)["conll"].f1)
            print_row(f"`{' --set '.join(choice)}`", *map(percent, muc_score(*place, *choice)["muc"]), conll)
        print_header("Components of `penn`", "Recall", "Precision", "F", "The paper's, on MUC-6")
        for title, links, published in COMPONENTS:
            print_row(title, *map(percent, muc_score(*place, "penn", f"chains.links=[{links}]")["muc"]), published)


if __name__ == "__main__":
    main()
