"""Why a mention is in its chain or in none: the rule, the evidence, and the candidates that lost."""

from collections.abc import Iterator

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from ..errors import UsageError
from ..results import AnnotatedArticle, Judgement, Mention, Span
from .terminal import one_line, shortened

_CONTEXT = 60
_HEADINGS = {
    "linked": ("linked to", "green"),
    "link": ("also proposed", "cyan"),
    "evidence": ("evidence from", "cyan"),
    "veto": ("kept apart from", "red"),
    "lost": ("turned down", "yellow"),
}


def choose_spans(article: AnnotatedArticle, words: str | None, nth: int | None, at: int | None) -> list[Span]:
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


def explanation(article: AnnotatedArticle, span: Span) -> Group:
    mention = next((each for each in article.mentions if (each.start, each.end) == span[1:]), None)
    lines = list(_reasons(article, span, mention))
    if not lines:
        lines = [Text("It opens its chain." if mention else "No annotator found an antecedent for it.")]
    place = f"chain {mention.chain + 1}" if mention else "in no chain"
    title = Text.assemble((f'"{shortened(span.text, 70)}"', "bold"), f", {place}")
    return Group(
        title, *(Padding(line, (0, 0, 0, 2), expand=False) for line in (_in_context(article, span), *lines)), ""
    )


def _cores(article: AnnotatedArticle) -> dict[Span, str]:
    """Every span that can be asked about, in text order, with the words of its minimal span."""
    cores = {Span(*each[:3]): article.text[each.min_start : each.min_end] for each in article.mentions}
    printed = {(each.min_start, each.min_end) for each in article.mentions}
    for row in article.rows("mentions") if "mentions" in article.shard.layers else ():
        if (core := article.span(row["min_start"], row["min_end"]))[1:] not in printed:
            cores.setdefault(article.span(row["start"], row["end"]), core.text)
    return dict(sorted(cores.items(), key=lambda item: (item[0].start, -item[0].end)))


def _reasons(article: AnnotatedArticle, span: Span, mention: Mention | None) -> Iterator[Text]:
    link = article.link_of(mention) if mention else None
    # An annotator may have judged a name or a longer phrase, of which the printed mention is the scheme's form.
    own = {span, *([link.mention] if link and _overlap(link.mention, span) else [])}
    others = [each for each in article.judgements if each.mention in own and each is not link]
    verdicts = [("linked", link)] if link else []
    verdicts += sorted(((each.verdict, each) for each in others), key=lambda pair: list(_HEADINGS).index(pair[0]))
    for verdict, judgement in verdicts:
        yield _line(
            article, verdict, judgement, judgement.antecedent if judgement.mention in own else judgement.mention
        )
    for row in article.rows("pleonastic") if "pleonastic" in article.shard.layers else ():
        if article.span(row["token"], row["token"] + 1) == span:
            yield Text(f"refers to nothing  pleonastic/{row['rule']}")


def _line(article: AnnotatedArticle, verdict: str, judgement: Judgement, other: Span) -> Text:
    heading, colour = _HEADINGS[verdict]
    chain = next((each.chain + 1 for each in article.mentions if (each.start, each.end) == other[1:]), None)
    return Text.assemble(
        (heading, colour),
        f' "{shortened(other.text, 50)}"',
        f" (chain {chain})" if chain and verdict != "linked" else "",
        ("  " + one_line(f"{judgement.layer}/{judgement.rule}"), "bold"),
        "" if judgement.probability is None else f", p={judgement.probability:.2f}",
        f": {one_line(judgement.evidence)}" if judgement.evidence else "",
    )


def _in_context(article: AnnotatedArticle, span: Span) -> Text:
    before, after = article.text[max(span.start - _CONTEXT, 0) : span.start], article.text[span.end :][:_CONTEXT]
    return Text.assemble(
        (f"...{one_line(before)}", "dim"), (f"[{one_line(span.text)}]", "bold"), (f"{one_line(after)}...", "dim")
    )


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _plain(words: str) -> str:
    return " ".join(words.casefold().split())
