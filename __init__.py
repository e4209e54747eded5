"""English coreference for a folder of articles."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .pipeline.annotated import AnnotatedArticle as AnnotatedArticle
    from .pipeline.annotated import Run as Run
    from .pipeline.api import resolve as resolve
    from .pipeline.api import resolve_all as resolve_all
    from .pipeline.api import run as run
    from .pipeline.engine.training import train as train
    from .pipeline.errors import MucorefError as MucorefError
    from .pipeline.exports.folder import export as export
    from .pipeline.phrases import coordination as coordination
    from .pipeline.phrases import coordination_all as coordination_all
    from .pipeline.reports.html.site import report as report
    from .pipeline.scoring.api import score as score
    from .pipeline.scoring.comparison import compare as compare

# Each name is imported on first use, so that `mucoref --help` never waits for numpy.
_HOMES = {
    "resolve": ".pipeline.api",
    "resolve_all": ".pipeline.api",
    "run": ".pipeline.api",
    "coordination": ".pipeline.phrases",
    "coordination_all": ".pipeline.phrases",
    "Run": ".pipeline.annotated",
    "MucorefError": ".pipeline.errors",
    "AnnotatedArticle": ".pipeline.annotated",
    "compare": ".pipeline.scoring.comparison",
    "export": ".pipeline.exports.folder",
    "report": ".pipeline.reports.html.site",
    "train": ".pipeline.engine.training",
    "score": ".pipeline.scoring.api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mucoref' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
