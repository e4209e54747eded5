"""Whole runs on the Reuters files against spaCy's `en_core_web_sm`, and each layer's share."""

import tempfile
from itertools import islice
from pathlib import Path

from inputs import reuters_files
from measuring import MUCOREF, cost_of, options, spacy_speed
from printing import print_header, print_row

import mucoref
from mucoref.pipeline.shipped import resource

AFTER_NAMES = "dates parse coordination speakers quotes mentions agreement pleonastic patterns descriptions pronouns"
PIPELINES = {
    "front end and names": ["--pipeline=penn", *(f"--set={layer}=none" for layer in AFTER_NAMES.split())],
    "`penn`": ["--pipeline=penn"],
    "`default`": [],
}


def main():
    reuters = reuters_files(options(__doc__).parse_args().quick)
    with tempfile.TemporaryDirectory() as scratch:
        cost_of(MUCOREF, "run", resource("samples/articles"), "--out", Path(scratch, "compiled"))
        cost_of(MUCOREF, "run", resource("samples/articles"), "--out", Path(scratch, "compiled"), "--pipeline=penn")
        costs, runs = {}, {}
        for number, (name, settings) in enumerate(PIPELINES.items()):
            out = Path(scratch, str(number))
            costs[name] = cost_of(MUCOREF, "run", reuters, "--out", out, "--jobs=1", *settings)
            runs[name] = mucoref.Run(out)
        default = runs["`default`"]
        words = default.summary["words"]
        spacy = spacy_speed([article.text for article in islice(default, 0, None, 4)])
    print(f"{words:,} words. spaCy: {f'{spacy:,.0f} words a CPU-second' if spacy else 'not found; set SPACY_PYTHON'}.")
    print_header("Pipeline", "Words a CPU-second", "Times spaCy", "Peak MB")
    for name, cost in costs.items():
        ratio = f"{words / cost.cpu / spacy:.1f}" if spacy else ""
        print_row(name, f"{words / cost.cpu:,.0f}", ratio, f"{cost.megabytes:.0f}")
    seconds = {name: effort["seconds"] for name, effort in default.summary["layers"].items()}
    seconds["start-up, reading, writing"] = costs["`default`"].cpu - sum(seconds.values())
    print_header("Layer of `default`", "Microseconds a word", "Share")
    for name, spent in seconds.items():
        print_row(name, f"{1e6 * spent / words:.1f}", f"{spent / costs['`default`'].cpu:.1%}")


if __name__ == "__main__":
    main()
