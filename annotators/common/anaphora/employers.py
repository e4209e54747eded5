"""The organization that a spokesman or an officer speaks for."""

from ..schemas.parse import SUBJECTS
from .referents import Referents
from .scene import Scene

_SPOKESMEN = frozenset({"spokesman", "spokeswoman", "spokesperson"})
_OFFICERS = _SPOKESMEN | {"chairman", "chairwoman", "president", "executive", "officer", "director", "ceo", "official"}
_BARE_OPENINGS = _SPOKESMEN | {"a", "the", "company"}
_TIES = ("compound", "nmod", "nmod:poss")
_MOST_MEMBERS, _MOST_MENTIONS = 12, 60


def employer(scene: Scene, referents: Referents, speaker: int) -> int:
    """From `Tarvell chairman Ida Prowse`, `a spokesman for Tarvell` or a bare `a spokesman`; -1 if there is none."""
    members = sorted(referents[speaker].members[:_MOST_MEMBERS])
    for row in members:
        if (found := _named_employer(scene, referents, row)) >= 0:
            return found
    first = scene.mentions[members[0]]
    words = scene.syntax.lower[first.start : first.end]
    is_bare = words[0] == "chairman" or (_SPOKESMEN.intersection(words[:3]) and words[0] in _BARE_OPENINGS)
    return _latest_organization(scene, referents, members[0]) if is_bare and not _has_own_tie(scene, members[0]) else -1


def _named_employer(scene: Scene, referents: Referents, row: int) -> int:
    syntax, mention = scene.syntax, scene.mentions[row]
    for office in range(mention.start, mention.min_end):
        if syntax.lower[office] in _OFFICERS:
            tied = [token for token in syntax.children[office] if syntax.relations[token] in _TIES]
            for token in (*tied, *range(mention.start, office)):
                owner = scene.index.headed_by(token)
                if owner not in (-1, row) and _is_named_organization(referents, owner):
                    return owner
    return -1


def _has_own_tie(scene: Scene, row: int) -> bool:
    """`a union spokesman` speaks for somebody else than the story's company."""
    syntax = scene.syntax
    tied = (token for token in syntax.children[scene.heads[row]] if syntax.relations[token] in _TIES)
    return any(syntax.lower[token] not in ("company", "bank", "firm", "group", *_OFFICERS) for token in tied)


def _latest_organization(scene: Scene, referents: Referents, before: int) -> int:
    earlier = range(before - 1, max(before - _MOST_MENTIONS, -1), -1)
    subjects = (row for row in earlier if scene.relations[row] in SUBJECTS and not scene.quote_around(row))
    return next((row for row in subjects if _is_named_organization(referents, row)), -1)


def _is_named_organization(referents: Referents, row: int) -> bool:
    return referents[row].name >= 0 and referents.is_organization(row)
