"""What is shown of one article, on its page or in a notebook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...answers.entities import Entity
from ...explanations import Explainer, Explanation
from ...wording import sureness
from .nesting import Block, Mark, blocks
from .templating import render

if TYPE_CHECKING:
    from ...scoring.mistakes import Mistake
    from .errors import PlacedMistake


class Member(NamedTuple):
    """A mention in its chain's list. `number`, `other` and `rival` are the numbers of marks."""

    number: int
    why: Explanation
    other: int | None
    rival: int | None
    sureness: float | None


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
    lone_names: list[tuple[Mark, Entity]]
    errors: list[Error]


def notebook_html(explainer: Explainer, entities: Sequence[Entity]) -> str:
    return render("notebook.html", view=article_view(explainer, entities))


def article_view(
    explainer: Explainer, entities: Sequence[Entity], mistakes: Sequence["PlacedMistake"] = ()
) -> ArticleView:
    article = explainer.article
    marks = [Mark(number, each.start, each.end, each.chain + 1) for number, each in enumerate(article.mentions)]
    numbers = {(mark.start, mark.end): mark.number for mark in marks}
    lone_names = []
    for entity in entities:
        for span in entity.spans[article.doc]:
            if span not in numbers:
                numbers[span] = len(marks)
                marks.append(Mark(len(marks), *span, is_lone_name=True))
                lone_names.append((marks[-1], entity))
    errors = _mark_errors(marks, mistakes)
    members: dict[int, list[Member]] = {}
    for number, mention in enumerate(article.mentions):
        why = explainer.explanation(mention)
        ends = why.other, why.rival.candidate if why.rival else None
        other, rival = (numbers.get((end.start, end.end)) if end else None for end in ends)
        member = Member(number, why, other, rival, sureness(why.link) if why.link else None)
        members.setdefault(mention.chain, []).append(member)
    types = {chain: entity.type for entity in entities for chain in entity.chains[article.doc]}
    chains = [Chain(number + 1, each[0].why.entity, types.get(number, ""), each) for number, each in members.items()]
    return ArticleView(list(blocks(article.shard.texts[article.index], marks)), chains, lone_names, errors)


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
