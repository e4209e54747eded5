"""Buyko and Hahn's tables on our data by 10-fold cross-validation, and the shipped model on held-out phrases."""

import argparse
import json
import multiprocessing
import subprocess
from typing import NamedTuple, get_args

import numpy as np
from measuring import MUCOREF
from printing import percent, print_header, print_row
from scipy.stats import binomtest
from sklearn.model_selection import GroupKFold

from mucoref.annotators.syntax.coordination.annotator import MODEL
from mucoref.annotators.syntax.coordination.baselines import by_number, by_parse, by_similarity
from mucoref.annotators.syntax.coordination.crf import Crf, states
from mucoref.annotators.syntax.coordination.features import features
from mucoref.annotators.syntax.coordination.similarity import Measure
from mucoref.annotators.syntax.coordination.training import Fitting, fit, sequences
from mucoref.pipeline.engine.workers import available_cores
from mucoref.resources.recipes.coordination import training_examples
from mucoref.resources.recipes.corpora.biomedical import craft, genia
from mucoref.resources.recipes.corpora.treebanks import masc
from mucoref.resources.recipes.examples.coordination_views import Articles, in_sentences
from mucoref.resources.recipes.examples.coordinations import coordinations

FOLDS = 10
FEW_FEATURES, MANY_FEATURES = Fitting(l2=3, iterations=40), Fitting(l2=10, iterations=60)
MEASURES = get_args(Measure)
PAPER = ("contextual", "lexical", "morphosyntactic")
BEYOND = (
    *("structure", "spelling", "classes", "names", "collocations"),
    *("article", "distribution", "habits", "lists", "parse"),
)
EXTENDED = ("lexical", "morphosyntactic", *BEYOND)
PUBLISHED_WORDNET = {
    "path": ("39.2 / 44.4", 78.5),
    "lch": ("39.2 / 44.4", 78.5),
    "res": ("37.4 / 43.8", 79.0),
    "lin": ("35.5 / 40.5", 78.8),
    "jcn": ("36.2 / 41.2", 78.3),
    "lesk": ("38.1 / 43.3", 79.1),
    "vector": ("41.7 / 49.6", 78.2),
}
# A title, a baseline or the CRF's feature classes, and the paper's accuracy on sets A and B.
TABLE_2 = [
    ("Every word a conjunct", lambda words: (words.first, words.last), ""),
    ("Number agreement", by_number, "28.4 / 36.6"),
    ("Parser", by_parse, "77.2 / 73.4"),
    *(
        (f"WordNet {name}", lambda words, name=name: by_similarity(words, name), PUBLISHED_WORDNET[name][0])
        for name in MEASURES
    ),
    ("CRF: default, contextual", ("contextual",), "60.3 / 63.1"),
    ("CRF: those and only lexical", ("contextual", "lexical"), ""),
    ("CRF: those and only lesk", ("contextual", "lesk"), "64.8 / 66.9"),
    ("CRF: those and only morpho-syntactic", ("contextual", "morphosyntactic"), "76.6 / 78.1"),
    ("The paper's CRF: those, lexical, morpho-syntactic", PAPER, "77.9 / 78.8"),
    ("CRF: the same and lesk", (*PAPER, "lesk"), "78.0 / 79.1"),
    ("Extended CRF: every class beyond the paper", EXTENDED, ""),
]
COMMAND_LINES = {
    "CRF": [],
    "Parser": ["--set=coordination=coordination_parse"],
    "Number agreement": ["--set=coordination=coordination_number"],
}


class Outcome(NamedTuple):
    whole: np.ndarray
    """For each phrase, whether every word has its gold label."""
    heads: np.ndarray
    """Whether the conjuncts end at the right words, whatever becomes of the first one's modifiers."""
    recall: float
    precision: float

    @classmethod
    def of(cls, view, readings):
        pairs = list(zip(view.table.words.conjuncts(readings), view.conjuncts, strict=True))
        correct = sum(len(set(found) & set(gold)) for found, gold in pairs)
        return cls(
            np.array([found == gold for found, gold in pairs]),
            np.array([bool(found) and found[-1] == gold[-1] for found, gold in pairs]),
            correct / sum(len(gold) for _, gold in pairs),
            correct / sum(len(found) for found, _ in pairs),
        )

    def cells(self):
        f1 = 2 * self.recall * self.precision / (self.recall + self.precision)
        conjuncts = " / ".join(map(percent, (self.recall, self.precision, f1)))
        return conjuncts, percent(self.heads.mean()), percent(self.whole.mean())


SETS = {}
"""Each set's examples and view. Forked workers inherit it."""


def evaluate(job):
    name, method = job
    examples, view = SETS[name]
    words = view.table.words
    if callable(method := TABLE_2[method][1] if isinstance(method, int) else method):
        return Outcome.of(view, method(words))
    hashes = features(view.table, method)
    items = sequences(hashes, states(words, view.readings), words.first)
    readings = np.zeros((2, len(examples)), np.int64)
    for train, test in GroupKFold(FOLDS).split(examples, groups=[each.document.name for each in examples]):
        crf = fit([items[row] for row in train], method, MANY_FEATURES if set(method) & set(BEYOND) else FEW_FEATURES)
        readings[:, test] = np.array(crf.read(words, hashes))[:, test]
    return Outcome.of(view, readings)


def significance(outcome, reference):
    """McNemar's exact test on whole phrases."""
    wins, differences = int((outcome.whole & ~reference.whole).sum()), int((outcome.whole != reference.whole).sum())
    chance = binomtest(wins, differences).pvalue if differences else 1
    return "" if outcome is reference else "<0.001" if chance < 0.001 else f"{chance:.3f}"


def print_table(title, header, rows):
    print(f"\n{title}")
    print_header(*header.split("|"))
    for row in rows:
        print_row(*row)


def without(name):
    return tuple(each for each in EXTENDED if each != name)


def cross_validate(jobs):
    every = training_examples()
    articles, examples = Articles(every, are_counted=True), [each for each in every if each.in_set_a]
    lists = [each for each in every if len(each.conjuncts) > 2]
    for name, chosen in {"A": examples, "B": [each for each in examples if each.in_set_b], "lists": lists}.items():
        SETS[name] = chosen, in_sentences(chosen, articles, gold_tags=True)
    for measure in MEASURES:  # fills the cache before the workers fork
        by_similarity(SETS["A"][1].table.words, measure)
    methods = [number if callable(method) else method for number, (_, method, _) in enumerate(TABLE_2)]
    ablations = [("A", name) for name in ("nothing", *BEYOND) if name != "lists"] + [
        ("lists", "nothing"),
        ("lists", "lists"),
    ]
    wanted = [(name, without(left_out)) for name, left_out in ablations] + [
        (name, each) for each in methods for name in "AB"
    ]
    wanted = list(dict.fromkeys(wanted + [("B", (*PAPER, measure)) for measure in MEASURES]))
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        results = dict(zip(wanted, pool.map(evaluate, wanted, chunksize=1), strict=True))

    def cells(name, method, reference=PAPER):
        return *results[name, method].cells(), significance(results[name, method], results[name, reference])

    columns = "Conjuncts R / P / F|Heads|Whole|p"
    print_table(
        f"Table 2, on {len(examples):,} phrases in set A and {len(SETS['B'][0]):,} in B; p is against the paper's CRF.",
        f"Method|A: {columns}|B: {columns}|The paper's whole, A / B",
        [(row[0], *cells("A", each), *cells("B", each), row[2]) for row, each in zip(TABLE_2, methods, strict=True)],
    )
    print_table(
        "Table 3. The paper's CRF with each WordNet measure, on set B.",
        f"Measure|{columns}|The paper's whole",
        [("none", *cells("B", PAPER), 78.8)]
        + [(name, *cells("B", (*PAPER, name)), PUBLISHED_WORDNET[name][1]) for name in MEASURES],
    )
    print_table(
        f"The extended CRF less one class, on set A and on {len(lists):,} lists; p is against all of them.",
        f"Set|Left out|{columns}",
        [(name, left_out, *cells(name, without(left_out), EXTENDED)) for name, left_out in ablations],
    )
    corpora, whole = np.array([each.document.genre for each in examples]), results["A", EXTENDED].whole
    print_table(
        "The extended CRF by corpus, on set A.",
        "Corpus|Phrases|Whole",
        [(name.upper(), sum(corpora == name), percent(whole[corpora == name].mean())) for name in np.unique(corpora)],
    )


def through_command(examples, options):
    lines = "".join(" ".join(word.form for word in each.words) + "\n" for each in examples)
    command = [MUCOREF, "coordination", "--json", *options]
    printed = subprocess.run(command, input=lines.encode(), capture_output=True, check=True).stdout.splitlines()
    return np.mean([json.loads(line)["labels"] == each.labels for line, each in zip(printed, examples, strict=True)])


def held_out():
    rows, crf = [], Crf.load(MODEL)
    for corpus, documents in {"CRAFT dev": craft("dev"), "GENIA dev": genia("dev"), "MASC": masc("dev")}.items():
        base = [each for each in coordinations(documents) if each.is_base and each.end - each.start > 3]
        for kind, examples in {"set A": [each for each in base if each.in_set_a], "every shape": base}.items():
            view = in_sentences(examples, Articles(examples, are_counted=False), gold_tags=False)
            in_context = Outcome.of(view, crf.read(view.table.words, features(view.table, crf.classes))).whole.mean()
            alone = [through_command(examples, options) for options in COMMAND_LINES.values()]
            rows.append((f"{corpus}, {kind}", len(examples), *map(percent, (*alone, in_context))))
    print_table(
        "Held-out phrases from raw words, through the command; the last column is the CRF with the sentence in view.",
        f"Phrases|Count|{'|'.join(COMMAND_LINES)}|In the sentence",
        rows,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["cross-validation", "held-out"])
    parser.add_argument("--jobs", type=int, default=available_cores())
    arguments = parser.parse_args()
    if arguments.only != "held-out":
        cross_validate(arguments.jobs)
    if arguments.only != "cross-validation":
        held_out()


if __name__ == "__main__":
    main()
