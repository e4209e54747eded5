"""What syntax and quotation marks allow a pronoun to refer to."""

from ..schemas.parse import SUBJECTS
from .scene import Scene

_ARGUMENTS = SUBJECTS | {"obj", "iobj", "obl", "obl:agent"}
# `She took it with her`: these prepositions let a plain pronoun refer to its own clause's subject.
_LOCATIVES = frozenset({"with", "around", "behind", "before", "beside", "near", "above", "below", "within", "among"})
_SHARING_A_SUBJECT = frozenset({"xcomp", "conj", "advcl"})
_MOST_STEPS = 8
_MOST_MENTIONS = 30


def subject_of(scene: Scene, predicate: int) -> int:
    """The mention that is the subject of a word, or that it takes over from a clause above; -1 if there is none."""
    syntax = scene.syntax
    for _ in range(_MOST_STEPS):
        if predicate < 0:
            break
        relation, above = syntax.relations[predicate], syntax.heads[predicate]
        subject = syntax.child(predicate, SUBJECTS)
        if relation.startswith("acl") and (subject < 0 or syntax.tags[subject] in ("WP", "WDT")):
            return scene.index.headed_by(above)
        if subject < 0 and relation == "xcomp":
            subject = syntax.child(above, ("obj", "iobj"))
        if subject >= 0:
            return whole_phrase(scene, scene.index.headed_by(subject))
        if relation not in _SHARING_A_SUBJECT:
            break
        predicate = above
    return -1


def whole_phrase(scene: Scene, row: int) -> int:
    """The coordinated phrase of which the mention is the first conjunct, or else the mention."""
    return row - 1 if row > 0 and scene.heads[row - 1] == scene.heads[row] else row


def clause_of(scene: Scene, token: int) -> int:
    """The predicate of the nearest clause that holds the token."""
    syntax = scene.syntax
    for _ in range(_MOST_STEPS):
        if syntax.heads[token] < 0:
            break
        token = syntax.heads[token]
        if syntax.tags[token].startswith("VB") or syntax.child(token, ("cop",)) >= 0:
            break
    return token


def co_arguments(scene: Scene, row: int) -> list[int]:
    """The other arguments of a plain pronoun's own verb, none of which it can be."""
    syntax, token = scene.syntax, scene.heads[row]
    predicate = syntax.heads[token]
    if scene.pronouns[row].form != "plain" or scene.relations[row] not in _ARGUMENTS or predicate < 0:
        return []
    if (case := syntax.child(token, ("case",))) >= 0 and syntax.forms[case].lower() in _LOCATIVES:
        return []
    arguments = [each for each in syntax.children[predicate] if syntax.relations[each] in _ARGUMENTS]
    if scene.relations[row] in SUBJECTS:  # `In Tarvell's defence, it said`: only true objects are out of reach
        arguments = [each for each in arguments if each > token]
    found = {subject_of(scene, predicate), *map(scene.index.headed_by, arguments)}
    return sorted(found - {row, -1})


def contains(scene: Scene, outer: int, row: int) -> bool:
    """Whether the pronoun is part of the mention's own description, as in `a photograph of it`, clauses aside."""
    mention, token, syntax = scene.mentions[outer], scene.heads[row], scene.syntax
    if not mention.start <= token < mention.end:
        return False
    for _ in range(_MOST_STEPS):
        if token < 0 or token == mention.head:
            break
        if syntax.relations[token].startswith("acl"):
            return False
        token = syntax.heads[token]
    return True


def own_speaker(scene: Scene, row: int) -> int:
    """The speaker of the quotation around a pronoun, who would have said `I`; -1 if there is none."""
    quote = scene.quote_around(row)
    return scene.speakers.get(quote.voice, -1) if quote else -1


def reported_names(scene: Scene, row: int) -> list[int]:
    """In `Prowse will resign, he said` the speaker is not Prowse."""
    token, forms = scene.heads[row], scene.syntax.forms
    if forms[token - 1] != "," or not scene.reports(row) or forms[token + 2 : token + 3] not in (["."], [","]):
        return []
    earlier = [
        each for each in range(max(row - _MOST_MENTIONS, 0), row) if scene.sentences[each] == scene.sentences[row]
    ]
    return [] if any(map(scene.reports, earlier)) else [each for each in earlier if scene.mentions[each].kind == "name"]
