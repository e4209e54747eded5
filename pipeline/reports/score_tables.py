"""A score as plain text. Every view begins by stating how it was scored."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ..layers.marked import Mention
from ..scoring.alignment import Alignment, Choices
from ..scoring.metrics import METRICS, Counts, figures
from ..scoring.mistakes import Mistake, Review, maker
from ..scoring.quoting import Passage, readable
from ..scoring.results import Score
from .terminal import one_line

_MATCHINGS = {"min": "MIN", "exact": "exact span", "partial": "partial span", "head": "head"}
_BESIDE_MUC = ("bcub", "ceafe", "conll")


def summary_table(score: Score) -> str:
    """A row for each article and a total, then the totals of every metric."""
    heading = ["Article", "MUC recall", "", "precision", "", "F1", *(f"{METRICS[name]} F1" for name in _BESIDE_MUC)]
    named = [*((article.doc, article.counts) for article in score.articles), ("Total", score.counts)]
    articles = [
        [name, *_muc_cells(counts), *(_percent(figures(counts, metric).f1) for metric in _BESIDE_MUC)]
        for name, counts in named
    ]
    totals = [[label, *(_percent(figure, 2) for figure in score[metric])] for metric, label in METRICS.items()]
    metrics = _table([["Metric", "Recall", "Precision", "F1"], *totals])
    return "\n\n".join([choices_line(score.choices), _table([heading, *articles]), metrics])


def official_table(score: Score) -> str:
    """The columns of the official MUC scorer's report."""
    sizes = [[_chain_count(each.alignment.key), _chain_count(each.alignment.response)] for each in score.articles]
    rows = [
        [each.doc, *size, *_muc_cells(each.counts, " / ")] for each, size in zip(score.articles, sizes, strict=True)
    ]
    total = ["TOTALS:", *map(sum, zip(*sizes, strict=True)), *_muc_cells(score.counts, " / ")]
    heading = ["Document", "Key classes", "Response classes", "Recall", "%", "Precision", "%", "F"]
    return f"{choices_line(score.choices)}\n\n{_table([heading, *rows, total])}"


def mention_listing(score: Score) -> str:
    """The official scorer's second report: each mention as correct, missing, spurious, or optional and unmatched."""
    parts = ["\n".join([one_line(article.doc), *_labelled_mentions(article.alignment)]) for article in score.articles]
    return "\n\n".join([choices_line(score.choices), *parts])


def mistake_report(score: Score) -> str:
    """Each mistake in its sentences, grouped by kind and rule; then the sizes of the groups."""
    parts, review = [], Review(score)
    for (verdict, kind, rule), grouped in groupby(sorted(review.of_all(), key=_group), key=_group):
        entries = [_mistake_entry(mistake) for mistake in grouped]
        title = f"{verdict.capitalize()} links: {kind}{f', by {rule}' if rule else ''} ({len(entries)})"
        parts.append("\n".join([title, *entries]))
    kinds = [[kind, *tally] for kind, tally in review.by_kind.items()]
    parts.append(_table([["Kind of anaphor", "Key links", "Missed", "Response links", "Wrong"], *kinds]))
    if rules := [
        [rule or "(no rule recorded)", links, wrong, _percent(1 - wrong / links)]
        for rule, (_, _, links, wrong) in review.by_rule.items()
    ]:
        parts.append(_table([["Annotator/rule", "Links", "Wrong", "Precision"], *rules]))
    return "\n\n".join(parts)


def choices_line(choices: Choices) -> str:
    return (
        f"Matching: {_MATCHINGS[choices.match]}. Singletons: {'kept' if choices.singletons else 'left out'}. "
        f"Optional mentions: {'required' if choices.require_optional else 'scored only if matched'}. "
        f"Zones left out: {', '.join(choices.ignore_zones) or 'none'}."
    )


def _group(mistake: Mistake) -> tuple[str, str, str]:
    return mistake.verdict, mistake.kind, maker(mistake.layer, mistake.rule) if mistake.verdict == "wrong" else ""


def _mistake_entry(mistake: Mistake) -> str:
    taken = mistake.verdict == "missed" and mistake.layer
    elsewhere = f"; {maker(mistake.layer, mistake.rule)} linked it elsewhere" if taken else ""
    return (
        f"  {one_line(mistake.doc)}, offset {mistake.anaphor.start}: {mistake.cause}{elsewhere}\n"
        f"    antecedent  {_sentence(mistake.antecedent)}\n"
        f"    anaphor     {_sentence(mistake.anaphor)}"
    )


def _sentence(passage: Passage) -> str:
    return f"{passage.before}[[{passage.text}]]{passage.after}"


def _labelled_mentions(alignment: Alignment) -> Iterator[str]:
    document, key, response, pairs, excused = alignment
    matched = set(pairs.values())
    rows = [("COR", key[k], response[pairs[k]]) if k in pairs else ("MIS", key[k]) for k in range(len(key))]
    rows += [("SPU", mention) for r, mention in enumerate(response) if r not in matched]
    rows += [("OPT", mention) for mention in excused]
    for label, *mentions in sorted(rows, key=lambda row: (row[1].start, -row[1].end)):
        texts = dict.fromkeys(readable(document, document.text[each.start : each.end]) for each in mentions)
        yield f"  {label} {mentions[0].start:>7}  {'  |  '.join(texts)}"


def _chain_count(mentions: Sequence[Mention]) -> int:
    return len({mention.chain for mention in mentions})


def _muc_cells(counts: Mapping[str, Counts], over: str = "/") -> list[str]:
    found, wanted, right, given = counts["muc"]
    recall, precision, f1 = map(_percent, figures(counts, "muc"))
    return [f"{found}{over}{wanted}", recall, f"{right}{over}{given}", precision, f1]


def _percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:.{decimals}f}"


def _table(rows: Sequence[Sequence[object]]) -> str:
    """Never wrapped or cut to fit, so that a row stays one line for `grep` and `awk`."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells)
