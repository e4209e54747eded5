"""Writes a run's report: a page for each article, then the index."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ...annotated import AnnotatedArticle, Run
from ...errors import InputError, UsageError
from ...formats.file_names import file_stems
from ...saved_run import SavedRun
from ...scoring import api
from ...scoring.loading import Side
from ...scoring.matching import Matching
from ...scoring.metrics import METRICS
from ...scoring.mistakes import Review, maker
from ...scoring.results import ArticleScore, Score
from ..score_tables import choices_line
from ..terminal import shortened
from .article import ArticleView, article_view
from .errors import placed_mistakes
from .folder import INDEX, PAGES, ReportFolder
from .outdating import DEFAULT_FOLDER, note_report
from .script_data import ENTITIES, ScriptData, fingerprint
from .templating import STATIC, render

_OPENING_LETTERS = 90
_UNSURE = 0.6


class Report(NamedTuple):
    path: Path
    """The index page."""
    score: Score | None


class _Page(NamedTuple):
    doc: str
    name: str

    @property
    def url(self) -> str:
        return quote(self.name)


class _Row(NamedTuple):
    """An article's line in the index."""

    page: _Page
    fingerprint: str
    opening: str
    chains: int
    mentions: int
    unsure: int
    failed: bool
    scored: ArticleScore | None
    verdicts: Counter[str]

    @property
    def has_score(self) -> bool:
        """With no link on either side, there is nothing to be right or wrong about."""
        return bool(self.scored and not self.scored.failure and any(self.scored.counts["muc"]))


def report(
    run: SavedRun | str | Path,
    key: Side | None = None,
    out: str | Path | None = None,
    *,
    match: Matching | None = None,
    singletons: bool = False,
    require_optional: bool = False,
    ignore_zones: Iterable[str] = (),
) -> Report:
    """Writes a run as static web pages, as `mucoref report` does.

    Args:
        run: A `Run` or a run folder.
        key: Keys to score against. The pages then mark the errors.
        out: The folder that gets the pages, by default the run's `report`. An earlier report there is replaced, and
            no other file is touched.
        match, singletons, require_optional, ignore_zones: As for `score`.

    Returns:
        A named tuple of the index page's `path` and the `score`, which is `None` without a key.
    """
    opened, score = run if isinstance(run, Run) else Run(Path(run)), None
    if key is not None:
        score = api.score(
            key,
            opened.path,
            match=match,
            singletons=singletons,
            require_optional=require_optional,
            ignore_zones=ignore_zones,
        )
    elif match or singletons or require_optional or ignore_zones:
        raise UsageError("no-key", "A scoring option was given, but no key.", "Add --key.")
    site = _Site(opened, score)
    path = opened.path / DEFAULT_FOLDER if out is None else Path(out)
    with closing(ReportFolder(path)) as folder:
        folder.make_room(site.names())
        for name, text in site.files():
            folder.write(name, text)
    note_report(opened.path, path)
    return Report(path / INDEX, score)


class _Site:
    def __init__(self, run: Run, score: Score | None) -> None:
        self.run, self.score, docs = run, score, run.docs
        self.pages = [_Page(doc, f"{stem}.html") for doc, stem in zip(docs, file_stems(docs), strict=True)]
        self.assets = [file for file in sorted(STATIC.iterdir()) if file.suffix in (".css", ".js")]
        self.scores = _by_position(score, run) if score else {}
        self.review = Review(score) if score else None
        self.data = ScriptData(run)
        self.failures: dict[str, list[dict[str, str]]] = {}
        for failure in run.summary["failed"]:
            self.failures.setdefault(failure.get("doc"), []).append(failure)
        self.shared = {
            "run_name": run.path.resolve().name,
            "metrics": METRICS,
            "choices": choices_line(score.choices) if score else "",
        }

    def names(self) -> list[str]:
        names = [*(asset.name for asset in self.assets), *(page.name for page in self.pages), *self.data.names()]
        return [INDEX, *(f"{PAGES}/{name}" for name in names)]

    def files(self) -> Iterator[tuple[str, str]]:
        for asset in self.assets:
            yield f"{PAGES}/{asset.name}", asset.read_text(encoding="utf-8")
        rows, rules = [], Counter[str]()
        for position, article in enumerate(self.run):
            view = self._view(article, self.scores.get(position))
            rows.append(self._row(position, article, view))
            rules.update(maker(each.layer, each.rule) for each in article.mentions if each.layer)
            yield f"{PAGES}/{self.pages[position].name}", self._page(position, rows[-1], view)
            yield from ((f"{PAGES}/{name}", script) for name, script in self.data.add(position, article))
        yield f"{PAGES}/{ENTITIES}", self.data.entities()
        yield INDEX, self._index(rows, rules)

    def _view(self, article: AnnotatedArticle, scored: ArticleScore | None) -> ArticleView:
        if not (scored and self.review):
            return article_view(article.explainer, article.entities)
        found = self.review.of(scored, article.explainer.forest)
        text = article.shard.texts[article.index]
        placed = () if scored.failure else placed_mistakes(found, text, scored, self.review.score)
        return article_view(article.explainer, article.entities, placed)

    def _row(self, position: int, article: AnnotatedArticle, view: ArticleView) -> _Row:
        paragraphs = article.shard.texts[article.index].paragraphs
        start, end = next((each[:2] for each in paragraphs if each.zone in ("headline", "body")), (0, 0))
        links = [each.sureness for chain in view.chains for each in chain.members if each.sureness is not None]
        return _Row(
            self.pages[position],
            fingerprint(article),
            shortened(article.text[start:end], _OPENING_LETTERS),
            len(view.chains),
            len(article.mentions),
            sum(each < _UNSURE for each in links),
            article.doc in self.failures,
            self.scores.get(position),
            Counter(error.mistake.verdict for error in view.errors),
        )

    def _page(self, position: int, row: _Row, view: ArticleView) -> str:
        return render(
            "page.html",
            **self.shared,
            row=row,
            position=position,
            view=view,
            failures=self.failures.get(row.page.doc, ()),
            previous=self.pages[position - 1] if position else None,
            next=self.pages[position + 1] if position + 1 < len(self.pages) else None,
        )

    def _index(self, rows: list[_Row], rules: Counter[str]) -> str:
        if self.review:
            for unanswered in (each for each in self.review.score.articles if each.answered_by is None):
                self.review.of(unanswered)
        return render(
            "index.html",
            **self.shared,
            rows=rows,
            urls={page.doc: page.url for page in self.pages if page.doc in self.failures},
            summary=self.run.summary,
            score=self.score,
            rules=rules.most_common(),
            review=self.review,
        )


def _by_position(score: Score, run: SavedRun) -> dict[int, ArticleScore]:
    scores = {each.answered_by: each for each in score.articles if each.answered_by is not None}
    if len(scores) + len(score.without_key) != len(run):
        problem = f"The responses in {run.path} do not hold all of its articles."
        raise InputError("damaged-run", problem, "Run `mucoref run` into the folder again.")
    return scores
