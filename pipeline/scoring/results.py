"""What scoring returns."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from .alignment import Alignment, Choices
from .metrics import METRICS, Counts, Figures, add_up, figures


@dataclass(frozen=True)
class ArticleScore:
    doc: str
    counts: Mapping[str, Counts]
    """Numerators and denominators by metric. They add up over articles, so they can be resampled."""
    alignment: Alignment = field(repr=False, compare=False)
    answered_by: int | None = field(default=None, repr=False, compare=False)
    """The position, among the response's articles, of the one that was scored. Its name may differ from `doc`."""
    failure: str = field(default="", repr=False, compare=False)
    """Why the response could not be laid over the key, so that it counts as empty."""

    def __getitem__(self, metric: str) -> Figures:
        return figures(self.counts, metric)


@dataclass(frozen=True)
class Score:
    """The result of scoring. Index it by a metric for `recall`, `precision` and `f1`, as in `score["muc"].f1`.

    The metrics are `mentions`, `muc`, `bcub`, `ceafm`, `ceafe`, `blanc`, `lea` and `conll`. Figures are fractions.
    """

    choices: Choices
    """The `match`, `singletons`, `require_optional` and `ignore_zones` that were used."""
    articles: Sequence[ArticleScore] = field(repr=False)
    """A score for each article of the key, which has `doc` and `counts` and is indexed in the same way."""
    without_response: Sequence[str] = ()
    """The key's articles that have no response, and were scored against an empty one."""
    without_key: Sequence[str] = ()
    """The response's articles that have no key, and were not scored."""
    failures: Sequence[str] = ()
    """Files that could not be read, and responses whose text is not the key's."""
    warnings: Sequence[str] = ()
    """Problems that did not stop the scoring."""
    run: Path | None = field(default=None, repr=False, compare=False)
    """The response's folder, if it is a run. Its layers know the two ends of each link."""

    @cached_property
    def counts(self) -> Mapping[str, Counts]:
        """Each metric's numerators and denominators, which add up over articles."""
        return add_up(article.counts for article in self.articles)

    def __getitem__(self, metric: str) -> Figures:
        return figures(self.counts, metric)

    def to_json(self) -> dict[str, Any]:
        """Returns what `mucoref score --json` prints, as a dictionary."""
        return {
            **_metrics_json(self.counts),
            "choices": asdict(self.choices),
            "articles": [{"doc": article.doc, **_metrics_json(article.counts)} for article in self.articles],
            "without_response": self.without_response,
            "without_key": self.without_key,
            "failures": self.failures,
            "warnings": self.warnings,
        }


def _metrics_json(counts: Mapping[str, Counts]) -> dict[str, dict[str, float]]:
    return {
        metric: figures(counts, metric)._asdict() | (counts[metric]._asdict() if metric in counts else {})
        for metric in dict.fromkeys([*METRICS, *counts])
    }
