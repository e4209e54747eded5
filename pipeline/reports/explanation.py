"""Why a mention is in its chain or in none: the rule, the evidence, and the candidates that lost."""

from collections.abc import Iterator

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from ..errors import UsageError
from ..results import ArticleResult, Judgement, Mention, Span
from .terminal import one_line, shortened

_CONTEXT = 60
_HEADINGS = {
    "linked": ("linked to", "green"),
    "link": ("also proposed", "cyan"),
    "evidence": ("evidence from", "cyan"),
    "veto": ("kept apart from", "red"),
    "lost": ("turned down", "yellow"),
}


def choose_spans(article: ArticleResult, words: str | None, nth: int | None, at: int | None) -> list[Span]:
    """The mentions with these words, or the innermost at an offset in the article's source, or all linked ones."""
    cores = _cores(article)
    if at is not None:
        source_span = article.shard.texts[article.index].source_span
        around = [span for span in cores if at in range(*source_span(span.start, span.end))]
        spans = sorted(around, key=lambda span: span.end - span.start)[:1]
    elif words is None:
        return [Span(*mention[:3]) for mention in article.mentions if mention.rule]
    else:
        wanted = _plain(words)
        spans = [span for span, core in cores.items() if wanted in (_plain(span.text), _plain(core))]
        spans = spans or [span for span in cores if f" {wanted} " in f" {_plain(span.text)} "]
    if not spans or (nth or 1) > len(spans):
        sought = "at that offset" if at is not None else f"'{words}'" + (f" number {nth}" if nth else "")
        raise UsageError("unknown-mention", f"{article.doc} has no mention {sought}.", "`mucoref show` lists them.")
    return spans if nth is None else [spans[nth - 1]]


class Explainer:
    """Indexes an article once, so that explaining all its mentions takes linear time."""

    def __init__(self, article: ArticleResult) -> None:
        self._article = article
        self._mentions = {(each.start, each.end): each for each in reversed(article.mentions)}
        self._judgements = article.judgements
        self._judgements_of: dict[Span, list[int]] = {}
        for place, judgement in enumerate(self._judgements):
            self._judgements_of.setdefault(judgement.mention, []).append(place)
        rows = article.rows("pleonastic") if "pleonastic" in article.shard.layers else []
        self._pleonastic = {article.span(row["token"], row["token"] + 1): row["rule"] for row in rows}

    def explanation(self, span: Span) -> Group:
        mention = self._mentions.get(span[1:])
        lines = list(self._reasons(span, mention))
        if not lines:
            lines = [Text("It opens its chain." if mention else "No annotator found an antecedent for it.")]
        place = f"chain {mention.chain + 1}" if mention else "in no chain"
        title = Text.assemble((f'"{shortened(span.text, 70)}"', "bold"), f", {place}")
        indented = (Padding(line, (0, 0, 0, 2), expand=False) for line in (_in_context(self._article, span), *lines))
        return Group(title, *indented, "")

    def _reasons(self, span: Span, mention: Mention | None) -> Iterator[Text]:
        link = self._article.link_of(mention) if mention else None
        # An annotator may have judged a name or a longer phrase, of which the printed mention is the scheme's form.
        own = {span, *([link.mention] if link and _overlap(link.mention, span) else [])}
        places = sorted(place for each in own for place in self._judgements_of.get(each, ()))
        judgements = (self._judgements[place] for place in places)
        others = [each for each in judgements if each is not link and each.mention != each.antecedent]
        verdicts = [("linked", link)] if link else []
        verdicts += sorted(((each.verdict, each) for each in others), key=lambda pair: list(_HEADINGS).index(pair[0]))
        for verdict, judgement in verdicts:
            other = judgement.antecedent if judgement.mention in own else judgement.mention
            yield _line(verdict, judgement, other, self._mentions.get(other[1:]))
        if span in self._pleonastic:
            yield Text(f"refers to nothing  pleonastic/{self._pleonastic[span]}")


def _line(verdict: str, judgement: Judgement, other: Span, printed: Mention | None) -> Text:
    heading, colour = _HEADINGS[verdict]
    return Text.assemble(
        (heading, colour),
        f' "{shortened(other.text, 50)}"',
        f" (chain {printed.chain + 1})" if printed and verdict != "linked" else "",
        ("  " + one_line(f"{judgement.layer}/{judgement.rule}"), "bold"),
        "" if judgement.probability is None else f", p={judgement.probability:.2f}",
        f": {one_line(judgement.evidence)}" if judgement.evidence else "",
    )


def _cores(article: ArticleResult) -> dict[Span, str]:
    """Every span that can be asked about, in text order, with the words of its minimal span."""
    cores = {Span(*each[:3]): article.text[each.min_start : each.min_end] for each in article.mentions}
    printed = {(each.min_start, each.min_end) for each in article.mentions}
    for row in article.rows("mentions") if "mentions" in article.shard.layers else ():
        if (core := article.span(row["min_start"], row["min_end"]))[1:] not in printed:
            cores.setdefault(article.span(row["start"], row["end"]), core.text)
    return dict(sorted(cores.items(), key=lambda item: (item[0].start, -item[0].end)))


def _in_context(article: ArticleResult, span: Span) -> Text:
    before, after = (
        article.text[max(span.start - _CONTEXT, 0) : span.start],
        article.text[span.end : span.end + _CONTEXT],
    )
    return Text.assemble(
        (f"...{one_line(before)}", "dim"), (f"[{one_line(span.text)}]", "bold"), (f"{one_line(after)}...", "dim")
    )


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _plain(words: str) -> str:
    return " ".join(words.casefold().split())
