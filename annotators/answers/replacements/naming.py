"""Chooses the words that name an entity best."""

from collections.abc import Sequence
from typing import NamedTuple

from ....pipeline.layers import ChainMention
from ...common.views.syntax import Syntax
from ...common.vocabulary.gazetteers import title

_MOST_WORDS = 12
_NOT_PART_OF_A_NAME = ("appos", "acl", "acl:relcl", "parataxis", "dep")
_UNSPECIFIC = ("a", "an", "another", "some", "any", "each", "every", "no")


class Phrase(NamedTuple):
    start: int
    end: int
    article: str
    """What takes the place of the words before `start`: `the`, or nothing."""
    is_plural: bool
    is_name: bool = False


def best_phrase(syntax: Syntax, chain: Sequence[ChainMention], in_headline: Sequence[bool]) -> Phrase | None:
    """The fullest name, else the first description; one from the body before one from the headline."""
    named = [mention for mention in chain if mention.kind != "pronoun"]
    if not named:
        return None

    def merit(mention: ChainMention) -> tuple[bool, bool, int, bool]:
        is_name = mention.kind in ("name", "coordination")
        length = mention.min_end - mention.min_start if mention.kind == "name" else 0
        # `Tarvell` is a phrase by itself; the same word in `the Tarvell plant` says nothing of its article.
        stands_alone = syntax.relations[syntax.head_of(mention.start, mention.end)] != "compound"
        return is_name, not in_headline[syntax.sentences[mention.start]], length, stands_alone

    best = max(named, key=merit)
    return _name(syntax, best) if best.kind == "name" else _description(syntax, best)


def _name(syntax: Syntax, mention: ChainMention) -> Phrase:
    start, end = mention.min_start, mention.min_end - (syntax.tags[mention.min_end - 1] == "POS")
    is_person = mention.type == "person"
    if is_person and end - start == 1 and start > mention.start and title(syntax.forms[start - 1]):
        start -= 1  # a surname alone might be the husband's or the wife's
    is_plural = not is_person and _is_plural(syntax, end - 1)
    has_article = mention.start < start and syntax.lower[mention.start] == "the" and not is_person
    has_own_article = has_article and (mention.start == start - 1 or is_plural or end - start > 1)
    return Phrase(start, max(end, start + 1), "the" if has_own_article else "", is_plural, is_name=True)


def _description(syntax: Syntax, mention: ChainMention) -> Phrase:
    start, end = mention.start, mention.end
    head = syntax.head_of(start, end)
    is_coordination = mention.kind == "coordination"
    if not is_coordination:
        asides = [syntax.start(each) for each in syntax.children[head] if syntax.relations[each] in _NOT_PART_OF_A_NAME]
        end = min([end, *(each for each in asides if each > head)])
        end = max(mention.min_end, head + 1) if end - start > _MOST_WORDS else end
    while end - 1 > head and syntax.tags[end - 1] in ("POS", ",", ":", "-LRB-"):
        end -= 1
    # `A man came in. He sat down`: a second `a man` would be another man.
    is_new = syntax.lower[start] in _UNSPECIFIC and start < head and not is_coordination
    return Phrase(start + is_new, end, "the" if is_new else "", is_coordination or _is_plural(syntax, head))


def _is_plural(syntax: Syntax, token: int) -> bool:
    word, tag = syntax.forms[token], syntax.tags[token]
    return tag in ("NNS", "NNPS", "CD") or (
        tag == "NNP" and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    )
