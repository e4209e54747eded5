"""What a run says when it ends."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..engine.preview import Forecast
from .terminal import aligned, counted, one_line

_MOST_LISTED = 20


def problem_lines(summary: dict[str, Any]) -> Iterator[str]:
    if skipped := summary["skipped"]:
        more = f" and {len(skipped) - _MOST_LISTED:,} more" if len(skipped) > _MOST_LISTED else ""
        yield one_line(f"Skipped: {', '.join(skipped[:_MOST_LISTED])}{more}")
    for failure in summary["failed"][:_MOST_LISTED]:
        article = f"{failure['source']}, article {failure['doc']}: " if "doc" in failure else ""
        yield f"Failed: {one_line(article + failure['cause'])}{' The earlier response is kept.' * ('kept' in failure)}"
    if len(summary["failed"]) > _MOST_LISTED:
        yield f"summary.json lists {len(summary['failed']) - _MOST_LISTED:,} more failures."


def summary_lines(summary: dict[str, Any], out: Path) -> Iterator[str]:
    failures = f", {counted(len(summary['failed']), 'failure')}" if summary["failed"] else ""
    yield f"{counted(summary['documents'], 'article')}, {counted(summary['words'], 'word')}{failures}: see {out}"
    if any(effort["reused"] for effort in summary["layers"].values()):
        computed = [name for name, effort in summary["layers"].items() if effort["computed"]]
        yield f"Computed {', '.join(computed)}; reused the rest." if computed else "Every layer was reused."


def preview_lines(forecasts: dict[str, Forecast]) -> Iterator[str]:
    rows = [
        [layer, str(each.reused), str(each.computed), str(each.perhaps), one_line("; ".join(each.reasons))]
        for layer, each in forecasts.items()
    ]
    yield from aligned([["layer", "reuse", "compute", "perhaps", "why"], *rows])
    if any(each.perhaps for each in forecasts.values()):
        yield "Counted in articles. Perhaps: computed unless its inputs come out as they did in an earlier run."
