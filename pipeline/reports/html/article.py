"""What is shown of one article, on its page or in a notebook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...results import ArticleResult, Mention
from .nesting import Block, Mark, blocks
from .templating import render

if TYPE_CHECKING:
    from ...scoring.mistakes import Mistake
    from .errors import PlacedMistake


class Member(NamedTuple):
    """A mention in its chain's list. `partner` is the other end of the link that brought it there."""

    number: int
    mention: Mention
    partner: str
    evidence: str


class Chain(NamedTuple):
    number: int
    name: str
    type: str
    members: list[Member]


class Error(NamedTuple):
    """`anaphor` and `antecedent` are the numbers of marks."""

    mistake: "Mistake"
    anaphor: int | None
    antecedent: int | None


class ArticleView(NamedTuple):
    blocks: list[Block]
    chains: list[Chain]
    errors: list[Error]


def notebook_html(article: ArticleResult) -> str:
    return render("notebook.html", view=article_view(article))


def article_view(article: ArticleResult, mistakes: Sequence["PlacedMistake"] = ()) -> ArticleView:
    marks = [Mark(number, each.start, each.end, each.chain + 1) for number, each in enumerate(article.mentions)]
    errors = _mark_errors(marks, mistakes)
    members: dict[int, list[Member]] = {}
    for number, mention in enumerate(article.mentions):
        members.setdefault(mention.chain + 1, []).append(_member(article, number, mention))
    chains = [_chain(number, each) for number, each in members.items()]
    return ArticleView(list(blocks(article.shard.texts[article.index], marks)), chains, errors)


def _mark_errors(marks: list[Mark], mistakes: Sequence["PlacedMistake"]) -> list[Error]:
    """Gives the marks their verdicts, and adds a mark for each mention that only the key has."""
    numbers = {(mark.start, mark.end): mark.number for mark in marks}
    errors = []
    for mistake, *spans in mistakes:
        for span in spans:
            if span and span not in numbers:
                numbers[span] = len(marks)
                marks.append(Mark(len(marks), *span))
        anaphor, antecedent = (numbers[span] if span else None for span in spans)
        if anaphor is not None:
            marks[anaphor].verdicts.append(mistake.verdict)
        errors.append(Error(mistake, anaphor, antecedent))
    return errors


def _member(article: ArticleResult, number: int, mention: Mention) -> Member:
    if not (link := article.link_of(mention)):
        return Member(number, mention, "", "")
    # Where a link points forward, the mention that it brought in is the link's antecedent.
    is_antecedent = link.antecedent.start < mention.end <= link.mention.start and mention.start < link.antecedent.end
    return Member(number, mention, (link.mention if is_antecedent else link.antecedent).text, link.evidence)


def _chain(number: int, members: list[Member]) -> Chain:
    """Named by its fullest name, or else by its first mention that is not a pronoun."""
    mentions = [member.mention for member in members]
    names = [
        each.text[each.min_start - each.start : each.min_end - each.start] for each in mentions if each.kind == "name"
    ]
    described = next((each for each in mentions if each.kind != "pronoun"), mentions[0])
    entity_type = next((each.type for each in mentions if each.type), "")
    return Chain(number, max(names, key=len, default=described.text), entity_type, members)
