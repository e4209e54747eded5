"""Which organization or place a phrase belongs to, so that one firm's `its sales` or `500 jobs` are not another's."""

from collections.abc import Mapping

from ...common.anaphora.binding import clause_of, subject_of
from ...common.anaphora.scene import Scene
from .candidates import Candidates

_MOST_STEPS = 8


def party_of(candidates: Candidates, row: int, likeliest: Mapping[int, int]) -> int:
    """The mention that names it, or -1. `likeliest` has each mention's best antecedent.

    People do not count: `his daughter` is often `her daughter`.
    """
    row = _holder(candidates.scene, row)
    for _ in range(_MOST_STEPS):
        if row < 0:
            break
        if row in candidates.name_types:
            return row if candidates.name_types[row] in ("corporation", "place") else -1
        row = likeliest.get(row, -1)
    return -1


def _holder(scene: Scene, row: int) -> int:
    """Its owner or, for an object that begins with a count, the subject."""
    mention, syntax = scene.mentions[row], scene.syntax
    if mention.kind != "nominal" or mention.role:
        return -1
    if (owner := syntax.child(mention.head, ("nmod:poss",))) >= 0:
        return scene.index.headed_by(owner)
    is_count = mention.determiner == "none" and syntax.child(mention.head, ("nummod",)) >= 0
    return subject_of(scene, clause_of(scene, mention.head)) if is_count and scene.relations[row] == "obj" else -1
