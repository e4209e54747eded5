"""Two runs compared, for the terminal."""

import json
from collections.abc import Iterator

from ..scoring.comparison import Comparison, LinkDifference
from ..scoring.metrics import METRICS
from ..scoring.mistakes import maker
from .score_tables import choices_line
from .terminal import aligned, counted, one_line, shortened


def comparison_lines(comparison: Comparison, most_links: int) -> Iterator[str]:
    yield f"{counted(comparison.articles, 'article')} in both runs."
    for side, docs in (("A", comparison.only_in_a), ("B", comparison.only_in_b)):
        if docs:
            yield f"Only in {side} ({len(docs):,}): {shortened(', '.join(docs), 400)}"
    yield ""
    rows = [
        [each.layer, *(name or "-" for name in each.annotators), f"{each.articles:,}"] for each in comparison.layers
    ]
    table = [["layer", "A", "B", "articles that differ"], *([one_line(cell) for cell in row] for row in rows)]
    yield from (
        aligned(table) if rows else ["No layer differs." if comparison.articles else "There is nothing to compare."]
    )
    if comparison.settings:
        yield ""
        yield from aligned([["setting", "A", "B"], *([_cell(value) for value in each] for each in comparison.settings)])
    for side in "AB":
        links = [link for link in comparison.links if link.only_in == side]
        shown = f", of which the first {most_links}" if len(links) > most_links else ""
        yield f"\n{counted(len(links), 'link')} only in {side}{shown}{':' if links else '.'}"
        yield from aligned([_link_row(link) for link in links[:most_links]])
    if comparison.metrics:
        yield ""
        yield from _metric_lines(comparison)


def _cell(value: object) -> str:
    return "-" if value is None else one_line(shortened(value if isinstance(value, str) else json.dumps(value), 60))


def _link_row(link: LinkDifference) -> list[str]:
    words = f'"{shortened(link.mention.text, 40)}" -> "{shortened(link.antecedent.text, 40)}"'
    return [f"  {one_line(link.doc)}", words, one_line(maker(link.mention.layer, link.mention.rule))]


def _metric_lines(comparison: Comparison) -> Iterator[str]:
    rows = [["F1", "A", "B", "change", "95% interval", "p"]]
    for metric, each in comparison.metrics.items():
        figures = f"{100 * each.before:.1f}", f"{100 * each.after:.1f}", f"{100 * each.change:+.1f}"
        rows.append([METRICS[metric], *figures, f"{100 * each.low:+.1f} to {100 * each.high:+.1f}", f"{each.p:.4f}"])
    yield from aligned(rows)
    yield choices_line(comparison.scores[0].choices)
    articles = counted(len(comparison.scores[0].articles), "article")
    yield f"Intervals by the paired bootstrap, and p by paired randomization, over {articles}."
