"""Each pipeline's speed and memory on the Reuters files."""

import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from inputs import reuters_files, stories, write_files
from linker import PIPELINES
from measuring import MUCOREF, cost_of, options, spacy_speed
from printing import print_header, print_row

import mucoref
from mucoref.pipeline.shipped import resource

LARGE_STORIES = 200


class Speed(NamedTuple):
    words_a_second: float
    megabytes: float


def speeds(articles, quick):
    """Each pipeline's whole run with one worker, and spaCy's words a CPU-second on a quarter of the same articles."""
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        sources = [each.source for each in stories(LARGE_STORIES // (4 if quick else 1))]
        few = write_files(Path(scratch, "few"), ["\n".join(sources)], ".sgm")
        for name in PIPELINES:
            command = (MUCOREF, "run", "--jobs=1", f"--pipeline={name}")
            cost_of(*command, resource("samples/articles"), "--out", Path(scratch, "compiled"))
            cost = cost_of(*command, few if name == "large" else articles, "--out", Path(scratch, name))
            found[name] = Speed(mucoref.Run(Path(scratch, name)).summary["words"] / cost.cpu, cost.megabytes)
        run = mucoref.Run(Path(scratch, "default"))
        return found, spacy_speed([article.text for article in islice(run, 0, None, 4)])


def main():
    parser = options(__doc__)
    parser.add_argument("--articles", type=Path, help="time the runs on these; `large` always gets a few stories")
    arguments = parser.parse_args()
    speed_of, spacy = speeds(arguments.articles or reuters_files(arguments.quick), arguments.quick)
    print_header("Pipeline", "Words a CPU-second", "Times spaCy", "Peak MB")
    for name, (rate, megabytes) in speed_of.items():
        ratio = f"{rate / spacy:.2f}" if spacy else "set SPACY_PYTHON"
        print_row(f"`{name}`", f"{rate:,.0f}", ratio, f"{megabytes:.0f}")


if __name__ == "__main__":
    main()
