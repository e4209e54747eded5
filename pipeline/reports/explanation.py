"""Explanations for the terminal, and the choice of the mentions to explain."""

from collections.abc import Iterator

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from ..errors import UsageError
from ..explanations import Explainer
from ..results import ArticleResult, Judgement, Span
from .terminal import one_line

_CONTEXT = 60
_VERDICTS = {"link": "proposed", "evidence": "gave evidence for", "veto": "vetoed", "lost": "passed over"}


def choose_spans(article: ArticleResult, words: str | None, nth: int | None, at: int | None) -> list[Span]:
    """The mentions with these words, or the innermost at an offset in the article's source, or all linked ones."""
    cores = _cores(article)
    if at is not None:
        source_span = article.shard.texts[article.index].source_span
        around = [span for span in cores if at in range(*source_span(span.start, span.end))]
        spans = sorted(around, key=lambda span: span.end - span.start)[:1]
    elif words is None:
        firsts = {chain[0] for chain in article.chains}
        return [Span(*each[:3]) for each in article.mentions if each.rule or each not in firsts]
    else:
        wanted = _plain(words)
        spans = [span for span, core in cores.items() if wanted in (_plain(span.text), _plain(core))]
        spans = spans or [span for span in cores if f" {wanted} " in f" {_plain(span.text)} "]
    if not spans or (nth or 1) > len(spans):
        sought = "at that offset" if at is not None else f"'{words}'" + (f" number {nth}" if nth else "")
        raise UsageError("unknown-mention", f"{article.doc} has no mention {sought}.", "`mucoref show` lists them.")
    return spans if nth is None else [spans[nth - 1]]


def explanation_view(explainer: Explainer, span: Span, details: bool) -> Group:
    title, *lines = (Text(one_line(line)) for line in explainer.explanation(span).lines())
    if mention := explainer.forest.printed(span):
        title.append(f" Chain {mention.chain + 1}.")
    title.stylize("bold")
    lines += _details(explainer, span) if details else ()
    return _indented(title, [_in_context(explainer.article, span), *lines])


def connection_view(explainer: Explainer, one: Span, other: Span, details: bool) -> Group:
    connection = explainer.connection(one, other)
    title, *lines = (Text(one_line(line)) for line in connection.lines())
    title.stylize("bold")
    for number, step in enumerate(connection.steps if details else (), 1):
        lines += [Text(one_line(f"{number}. {code_names(step.link)}"), "dim")] if step.link else []
    return _indented(title, lines)


def code_names(judgement: Judgement) -> str:
    chance = "" if judgement.probability is None else f", p={judgement.probability:.2f}"
    return f"{judgement.layer}/{judgement.rule}{chance}{f': {judgement.evidence}' if judgement.evidence else ''}"


def _indented(title: Text, lines: list[Text]) -> Group:
    return Group(title, *(Padding(line, (0, 0, 0, 2), expand=False) for line in lines), "")


def _details(explainer: Explainer, span: Span) -> Iterator[Text]:
    """Layers may disagree about one pair, so each line says whose verdict it is."""
    link = explainer.explanation(span).link
    for each in dict.fromkeys([*([link] if link else []), *explainer.judgements(span)]):
        other = each.mention if explainer.forest.are_same(each.antecedent, span) else each.antecedent
        verdict = "made the link with" if each == link else _VERDICTS[each.verdict]
        yield Text(one_line(f"The layer {each.layer} {verdict} {explainer.end(other)}: {code_names(each)}"), "dim")
    article = explainer.article
    for row in article.rows("pleonastic") if "pleonastic" in article.shard.layers and not link else ():
        if article.span(row["token"], row["token"] + 1) == span:
            yield Text(f"pleonastic/{row['rule']}", "dim")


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


def _plain(words: str) -> str:
    return " ".join(words.casefold().replace("’", "'").split())
