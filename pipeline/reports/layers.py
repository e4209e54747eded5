"""A run's layers as a list, and one article's side by side with a line for each token."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import UsageError, choices_advice
from ..layers import TOKENS
from ..layers.schema import TEXT
from ..layers.store import LayerStore
from ..results import ArticleResult
from ..saved_run import SavedRun
from .terminal import aligned, one_line, shortened

# Of a row that has many cells, these say the most.
_TELLING_CELLS = ("form", "chain", "rule", "type", "kind", "zone", "source", "expansion")


def run_layers(run: SavedRun) -> Iterator[str]:
    records, store = list(run.shard_records()), LayerStore(run.path)
    rows = [["layer", "annotator", "computed", "reused", "seconds", "kB", "reads"]]
    for name, effort in run.summary["layers"].items():
        entry = run.manifest["pipeline"]["layers"].get(name, {"annotator": "reader", "reads": []})
        size = sum(store.path(name, record["layers"][name]).stat().st_size for record in records)
        figures = [str(effort["computed"]), str(effort["reused"]), f"{effort['seconds']:.2f}", f"{size / 1000:.0f}"]
        rows.append([name, entry["annotator"], *figures, ", ".join(entry["reads"])])
    return aligned([[one_line(cell) for cell in row] for row in rows])


def side_by_side(run: SavedRun, doc: str, chosen: Sequence[str]) -> Iterator[str]:
    """A span opens with `(` and its label, and closes with `)`. Chosen layers show all their cells."""
    entries = run.manifest["pipeline"]["layers"]
    for name in chosen:
        if name not in entries:
            raise UsageError("unknown-layer", f"{run.path} has no layer '{name}'.", choices_advice(name, entries))
    article = run[doc]
    tokens = range(len(article.column(TOKENS.name, "start")))
    columns = [["#", *map(str, tokens)], ["word", *(shortened(article.span(i, i + 1).text, 30) for i in tokens)]]
    columns += [[name, *_cells(article, name, entries, bool(chosen))] for name in chosen or entries]
    return aligned(list(zip(*columns, strict=True)))


def _cells(article: ArticleResult, name: str, entries: dict[str, Any], in_full: bool) -> list[str]:
    cells = [""] * len(article.column(TOKENS.name, "start"))
    for row, (start, end) in zip(article.rows(name), _token_spans(article, name, entries), strict=False):
        if start >= end or not (in_full or row.get("verdict", "link") == "link"):
            continue
        label = _label(row, in_full)
        if TOKENS.name in (name, entries[name]["per"]):
            cells[start] = label
        else:
            cells[start] += f"({label}"
            cells[end - 1] += ")"
    return [one_line(cell) if in_full else shortened(cell, 32) for cell in cells]


def _token_spans(article: ArticleResult, name: str, entries: dict[str, Any]) -> list[tuple[int, int]]:
    """The tokens that each row of a layer covers."""
    if entries[name]["per"]:
        return _token_spans(article, entries[name]["per"], entries)
    if not (positions := entries[name]["positions"]):
        return []
    first, unit = next(iter(positions.items()))
    starts = article.column(name, first)
    ends = article.column(name, "end") if "end" in positions else [start + 1 for start in starts]
    if unit == TEXT:
        offsets = article.column(TOKENS.name, "start")
        return [
            (bisect_left(offsets, start), bisect_left(offsets, end)) for start, end in zip(starts, ends, strict=True)
        ]
    if unit == TOKENS.name:
        return list(zip(starts, ends, strict=True))
    targets = _token_spans(article, unit, entries)
    return [(targets[start][0], targets[end - 1][1]) for start, end in zip(starts, ends, strict=True)]


def _label(row: dict[str, Any], in_full: bool) -> str:
    cells = {name: f"{value:.2g}" if isinstance(value, float) else str(value) for name, value in row.items()}
    cells = {name: cell for name, cell in cells.items() if name not in ("start", "end")}
    if "chain" in row:
        cells["chain"] = str(row["chain"] + 1)  # as `show` numbers them
    if len(cells) <= 2:
        return " ".join(cells.values())
    if in_full:
        return " ".join(f"{name}={cell}" for name, cell in cells.items() if cell)
    return next((cells[name] for name in _TELLING_CELLS if name in cells), "")
