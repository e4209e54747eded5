"""What differs between two runs: layers, links and, with a key, scores."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from ..layers.schema import TEXT
from ..results import ArticleResult, Mention
from ..saved_run import SavedRun
from .api import score
from .loading import Side
from .results import Score
from .significance import Change, changes


class LayerDifference(NamedTuple):
    layer: str
    annotators: tuple[str, str]
    """Empty for the run that lacks the layer."""
    articles: int


class SettingDifference(NamedTuple):
    setting: str
    """As `--set` names it, or else a layer and its code, library or file."""
    a: Any
    b: Any


class LinkDifference(NamedTuple):
    """Two neighbours in a chain of one run, `A` or `B`, that the other run does not put together."""

    doc: str
    only_in: str
    mention: Mention
    antecedent: Mention


@dataclass
class Comparison:
    """What differs between two runs."""

    articles: int
    """The number of articles that the runs share. The others count only in the scores."""
    only_in_a: list[str]
    """The `doc` of each article that only the first run has."""
    only_in_b: list[str]
    """The same for the second run."""
    layers: list[LayerDifference]
    """Each `layer` that differs, with its two `annotators` and the number of `articles` in which it does."""
    links: list[LinkDifference] = field(repr=False)
    """Each link that only one run has: `doc`, `only_in` (`A` or `B`), `mention` and `antecedent`."""
    metrics: dict[str, Change] = field(default_factory=dict)
    """With a key, each metric's F1 `before` and `after`, the `change`, its 95% interval `low` to `high`, and `p`."""
    scores: tuple[Score, ...] = field(default=(), repr=False)
    """With a key, the `Score` of each run."""
    settings: list[SettingDifference] = field(default_factory=list)
    """Each `setting` that differs, with its values `a` and `b`."""

    def to_json(self) -> dict[str, Any]:
        """Returns what `mucoref compare --json` prints, as a dictionary."""
        ends = ({"mention": each.mention._asdict(), "antecedent": each.antecedent._asdict()} for each in self.links)
        return {
            "articles": self.articles,
            "only_in_a": self.only_in_a,
            "only_in_b": self.only_in_b,
            "layers": [each._asdict() for each in self.layers],
            "settings": [each._asdict() for each in self.settings],
            "links": [link._asdict() | named for link, named in zip(self.links, ends, strict=True)],
            "metrics": {metric: change._asdict() for metric, change in self.metrics.items()},
            "choices": self.scores[0].to_json()["choices"] if self.scores else None,
            "warnings": list(dict.fromkeys(warning for each in self.scores for warning in each.warnings)),
        }


class _Outline(NamedTuple):
    """What is kept of an article while the other run is read."""

    layers: dict[str, int]
    chains: list[list[Mention]]


def compare(a: SavedRun | str | Path, b: SavedRun | str | Path, key: Side | None = None, **choices: Any) -> Comparison:
    """Finds what differs between two runs and, with a key, whether it helped, as `mucoref compare` does.

    Args:
        a, b: Each a `Run` or a run folder.
        key: Keys to score both runs against.
        choices: The keywords of `score`.

    Returns:
        A `Comparison`.
    """
    runs = [run if isinstance(run, SavedRun) else SavedRun(run) for run in (a, b)]
    scores = () if key is None else tuple(score(key, run.path, **choices) for run in runs)
    waiting = {article.doc: _outline(article) for article in runs[0]}
    differing: Counter[str] = Counter()
    links: list[LinkDifference] = []
    only_in_b = []
    for article in runs[1]:
        if article.doc not in waiting:
            only_in_b.append(article.doc)
            continue
        one, two = waiting.pop(article.doc), _outline(article)
        differing.update(name for name in one.layers | two.layers if one.layers.get(name) != two.layers.get(name))
        links += _links_only_in(article.doc, "A", one.chains, two.chains)
        links += _links_only_in(article.doc, "B", two.chains, one.chains)
    names = dict.fromkeys(name for run in runs for name in run.summary["layers"] if differing[name])
    layers = [
        LayerDifference(name, (_annotator(runs[0], name), _annotator(runs[1], name)), differing[name]) for name in names
    ]
    shared = len(runs[0]) - len(waiting)
    metrics, settings = changes(*scores) if scores else {}, _settings(runs[0], runs[1], names)
    return Comparison(shared, list(waiting), only_in_b, layers, links, metrics, scores, list(settings))


def _settings(a: SavedRun, b: SavedRun, differing: Collection[str]) -> Iterator[SettingDifference]:
    """Of the layers that have the same annotator in both runs."""
    first, second = a.manifest["pipeline"], b.manifest["pipeline"]
    yield from _unequal("reader.", first["reader"], second["reader"])
    for layer, one in first["layers"].items():
        if (two := second["layers"].get(layer)) and one["annotator"] == two["annotator"]:
            settings = list(_unequal(f"{layer}.", one["settings"], two["settings"]))
            yield from settings
            # A file may have changed under its name.
            named = {f"{layer}: the setting '{each.setting.partition('.')[2]}'" for each in settings}
            causes = _unequal(f"{layer}: ", one["causes"], two["causes"]) if layer in differing else ()
            yield from (each for each in causes if each.setting not in named)


def _unequal(prefix: str, one: dict[str, Any], two: dict[str, Any]) -> Iterator[SettingDifference]:
    pairs = (SettingDifference(prefix + name, one.get(name), two.get(name)) for name in one | two)
    return (each for each in pairs if each.a != each.b)


def _outline(article: ArticleResult) -> _Outline:
    layers = {
        name: hash(tuple(tuple(layer.values(column, article.index)) for column in layer.columns))
        for name, layer in article.shard.layers.items()
    }
    return _Outline({TEXT: hash(article.text), **layers}, article.chains)


def _links_only_in(
    doc: str, side: str, chains: Sequence[Sequence[Mention]], others: Sequence[Sequence[Mention]]
) -> Iterator[LinkDifference]:
    # By minimal span, so that a mention whose extent changed is still the same mention.
    chain_there = {(each.min_start, each.min_end): each.chain for chain in others for each in chain}
    for chain in chains:
        for antecedent, mention in pairwise(chain):
            there = [chain_there.get((each.min_start, each.min_end)) for each in (antecedent, mention)]
            if there[0] is None or there[0] != there[1]:
                yield LinkDifference(doc, side, mention, antecedent)


def _annotator(run: SavedRun, layer: str) -> str:
    return "reader" if layer == TEXT else run.manifest["pipeline"]["layers"].get(layer, {}).get("annotator", "")
