"""Accuracy on dev against speed on the Reuters files, for `penn`, `default` and `neural`: a table and a plot."""

import argparse
import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from linker import PIPELINES, f_measure, gum_figures, pronoun_verdicts
from measuring import MUCOREF, cost_of, spacy_speed

import mucoref
from mucoref.pipeline.shipped import resource
from mucoref.resources.recipes.corpora.coreference import gap_keys
from mucoref.resources.recipes.corpora.files import data_path

PLOT = Path(__file__).parents[2] / "docs/images/accuracy_and_speed.png"


class Accuracy(NamedTuple):
    muc: float
    conll: float
    gap: float


class Speed(NamedTuple):
    words_a_second: float
    megabytes: float


def accuracy(pipeline):
    *_, muc, conll = gum_figures("dev", False, pipeline)
    return Accuracy(100 * muc, 100 * conll, 100 * f_measure(pronoun_verdicts(gap_keys("dev"), pipeline)))


def speeds(articles):
    """Each pipeline's whole run with one worker, and spaCy's words a CPU-second on a quarter of the same articles."""
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        cost_of(MUCOREF, "run", resource("samples/articles"), "--out", Path(scratch, "compiled"), "--pipeline=neural")
        for name in PIPELINES:
            cost = cost_of(MUCOREF, "run", articles, "--out", Path(scratch, name), "--jobs=1", f"--pipeline={name}")
            run = mucoref.Run(Path(scratch, name))
            found[name] = Speed(run.summary["words"] / cost.cpu, cost.megabytes)
        return found, spacy_speed([article.text for article in islice(run, 0, None, 4)])


def draw(accuracies, speed_of, spacy):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    rates = [speed_of[name].words_a_second for name in PIPELINES]
    for field, label, marker in (("muc", "MUC F", "o"), ("conll", "CoNLL", "s")):
        figures = [getattr(accuracies[name], field) for name in PIPELINES]
        axes.plot(rates, figures, marker=marker, linewidth=1, label=label)
        for name, *point in zip(PIPELINES, rates, figures, strict=True):
            axes.annotate(name, point, xytext=(0, 7), textcoords="offset points", ha="center")
    if spacy:
        axes.axvline(spacy, color="0.6", linestyle="--", linewidth=1, label="spaCy, without coreference")
    axes.margins(0.12)
    axes.set(xlabel="Words a CPU-second, whole run", ylabel="F on GUM dev, from raw text", xlim=(0, None))
    axes.legend(frameon=False, loc="center")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, dpi=130)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=Path, help="time the runs on these, not on all the Reuters files")
    parser.add_argument("--plot", action="store_true", help=f"redraw {PLOT.name}, which needs matplotlib")
    arguments = parser.parse_args()
    accuracies = {name: accuracy(name) for name in PIPELINES}
    speed_of, spacy = speeds(arguments.articles or data_path("sgml/reuters21578"))
    print("| Pipeline | MUC F | CoNLL | GAP F | Words a CPU-second | Times spaCy | Peak MB |\n" + "|---" * 7 + "|")
    for name, (rate, megabytes) in speed_of.items():
        figures = " | ".join(f"{each:.1f}" for each in accuracies[name])
        ratio = f"{rate / spacy:.2f}" if spacy else "set SPACY_PYTHON"
        print(f"| `{name}` | {figures} | {rate:,.0f} | {ratio} | {megabytes:.0f} |")
    if arguments.plot:
        draw(accuracies, speed_of, spacy)


if __name__ == "__main__":
    main()
