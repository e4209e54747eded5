"""Links a defined term to the phrase that it stands for: `Halvex Inc., an Ohio firm (the "Seller")`.

Legal sentences defeat the parser, so the punctuation decides.
"""

import re
from collections.abc import Iterator

from ....pipeline.layers import Link
from ...common.schemas.mentions import Mention
from .tree import Tree

DEFINED_TERM = "defined term"
_LEAD_IN = re.compile(r'\( (?:(?:here\w+|referred to as|called|collectively|together|the|this|,) )*"$')
_LONGEST_LEAD_IN = 8
_LONGEST_DESCRIPTION = 40


def defined_terms(tree: Tree) -> Iterator[Link]:
    if '"' not in tree.forms or "(" not in tree.forms:
        return
    for bracket in (token for token, form in enumerate(tree.forms) if form == "("):
        words = tree.lower[bracket : bracket + _LONGEST_LEAD_IN]
        if '"' not in words or not _LEAD_IN.match(" ".join(words[: words.index('"') + 1])):
            continue
        first = bracket + words.index('"') + 1
        inside = tree.forms[first : first + _LONGEST_LEAD_IN]
        if '"' not in inside or not inside[0][0].isupper():
            continue
        terms = _headed_in(tree, first, first + inside.index('"'))
        if terms and (meant := _defined_phrase(tree, bracket, inside[0])):
            term = min(terms, key=lambda mention: mention.start)
            evidence = f"the brackets define '{tree.text(term.min_start, term.min_end)}'"
            yield Link(*term.span, *meant.span, DEFINED_TERM, "link", evidence)


def _headed_in(tree: Tree, start: int, end: int) -> list[Mention]:
    return [mention for token in range(start, end) if (mention := tree.mention(token))]


def _defined_phrase(tree: Tree, bracket: int, term: str) -> Mention | None:
    """An acronym's name, a party named and then described, a party just before the bracket, or the phrase there."""
    start = bracket
    while start > max(bracket - _LONGEST_DESCRIPTION, 0) and tree.sentences[start - 1] == tree.sentences[bracket]:
        if tree.forms[start - 1] in (")", ";"):
            break
        start -= 1
    before = _headed_in(tree, start, bracket)
    names = [each for each in before if each.kind == "name"]
    last = names[-1] if names and names[-1].min_end == bracket else None
    if last and term.isupper() and tree.forms[last.min_start][0] == term[0]:
        return last
    for party in reversed(names):
        if tree.name_type(party) != "place" and tree.lower[party.min_end : party.min_end + 2] in (
            [",", "a"],
            [",", "an"],
        ):
            return party
    if last and tree.name_type(last) in ("person", "corporation"):
        return last
    return min((each for each in before if each.end >= bracket), key=lambda mention: mention.start, default=None)
