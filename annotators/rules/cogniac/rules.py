"""CogNIAC's rules. Each gives the mention that a pronoun refers to, or None; the first with an answer wins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...common.anaphora.binding import clause_of, subject_of, whole_phrase
from ...common.anaphora.fit import AGREES_WELL
from ...common.schemas.parse import SUBJECTS
from ...common.vocabulary.nouns import noun_class
from ..common.candidates import Candidate, Search
from .salience import most_salient, role

_SEARCH_BACK = (3, 8, 12)
_CLAUSES_UP = 3
_ABSTRACT = ("act", "communication", "cognition", "event", "possession", "state", "attribute")


class Rule(NamedTuple):
    name: str
    choose: Callable[[Search], int | None]
    evidence: str


def _only(candidates: Sequence[Candidate]) -> int | None:
    return candidates[0].rows[0] if len(candidates) == 1 else None


def _if_allowed(search: Search, row: int) -> int | None:
    return row if row >= 0 and row != search.row and not search.objection(row) else None


def unique_in_text(search: Search) -> int | None:
    candidates = search.within(1)
    return _only(candidates) if search.has_seen_all else None


def speaking_organization(search: Search) -> int | None:
    """`It said ...`: only an organization both speaks and is `it`."""
    scene = search.scene
    verb = scene.syntax.heads[scene.heads[search.row]]
    if (
        search.pronoun.family != "it"
        or scene.relations[search.row] != "nsubj"
        or scene.syntax.child(verb, ("ccomp",)) < 0
    ):
        return None
    for reach in (1, *_SEARCH_BACK):
        subjects = (row for each in search.within(reach) for row in each.rows if scene.relations[row] in SUBJECTS)
        if speakers := [row for row in subjects if search.referents.is_organization(row)]:
            return max(speakers, key=lambda row: (scene.sentences[row], role(scene, row)))
    return None


def reflexive(search: Search) -> int | None:
    if search.pronoun.form != "reflexive":
        return None
    scene = search.scene
    token = scene.heads[search.row]
    stressed = scene.index.headed_by(token - 1) if scene.relations[search.row].startswith("nmod:") else -1
    nearest = [candidate.rows[0] for candidate in search.within(0)[:1]]
    options = (stressed, subject_of(scene, clause_of(scene, token)), *nearest)
    return next((row for row in options if _if_allowed(search, row) is not None), None)


def conjoined_owner(search: Search) -> int | None:
    scene, syntax = search.scene, search.scene.syntax
    owned = syntax.heads[scene.heads[search.row]]
    if search.pronoun.form != "possessive" or owned < 0 or syntax.relations[owned] != "conj":
        return None
    first, token = syntax.heads[owned], scene.heads[search.row]
    beside = scene.index.headed_by(token - 2) if syntax.forms[token - 1] == "and" else -1
    if beside >= 0 and scene.mentions[beside].kind == "name" and _if_allowed(search, beside) is not None:
        return beside  # the debt of Tarvell and its unit
    earlier_owner = syntax.child(first, ("nmod:poss",))
    return _if_allowed(search, scene.index.headed_by(first if earlier_owner < 0 else earlier_owner))


def owning_organization(search: Search) -> int | None:
    """`Tarvell said the deal will double its sales`: an act or a text owns less than an organization does."""
    scene, referents = search.scene, search.referents
    if search.pronoun != ("it", "possessive"):
        return None
    subject = subject_of(scene, clause_of(scene, scene.heads[search.row]))
    if subject < 0 or scene.mentions[subject].kind != "nominal" or referents.is_organization(subject):
        return None
    if noun_class(scene.syntax.forms[scene.heads[subject]]) not in _ABSTRACT:
        return None
    here = (
        row for each in search.within(0) for row in each.rows if scene.sentences[row] == scene.sentences[search.row]
    )
    owners = [row for row in here if referents[row].name >= 0 and referents.is_organization(row)]
    possessor = scene.syntax.child(scene.heads[subject], ("nmod:poss",))
    return max(owners, key=lambda row: (scene.heads[row] == possessor, scene.reports(row), row), default=None)


def own_subject(search: Search) -> int | None:
    if search.pronoun.form != "possessive":
        return None
    subject = subject_of(search.scene, clause_of(search.scene, search.scene.heads[search.row]))
    return _if_allowed(search, subject) if search.scene.heads[subject] < search.scene.heads[search.row] else None


def enclosing_subject(search: Search) -> int | None:
    scene = search.scene
    clause = clause_of(scene, scene.heads[search.row])
    for _ in range(_CLAUSES_UP):
        if scene.syntax.heads[clause] < 0:
            break
        above = scene.syntax.heads[clause]
        clause = above if scene.syntax.child(above, SUBJECTS) >= 0 else clause_of(scene, clause)
        subject = subject_of(scene, clause)
        if subject < search.row and _if_allowed(search, subject) is not None:
            return subject
    return None


def last_speaker(search: Search) -> int | None:
    """`"...," he said` carries on from whoever was last in view outside the quotation marks."""
    scene = search.scene
    if scene.heads[search.row] not in scene.attributions or scene.quote_around(search.row):
        return None
    for reach in (1, *_SEARCH_BACK):
        outside = [row for each in search.within(reach) for row in each.rows if not scene.quote_around(row)]
        if subjects := [row for row in outside if scene.relations[row] in SUBJECTS]:
            nearest = max(scene.sentences[row] for row in subjects)
            return max((row for row in subjects if scene.sentences[row] == nearest), key=lambda row: role(scene, row))
    return None


def same_source(search: Search) -> int | None:
    """`..., they said` goes back to the last people to have said something."""
    if search.pronoun.family != "they" or not search.scene.reports(search.row):
        return None
    rows = (row for each in search.within(_SEARCH_BACK[0]) if each.fit >= AGREES_WELL for row in each.rows)
    return max(filter(search.scene.reports, rows), default=None)


def cataphora(search: Search) -> int | None:
    """`Before she left, Ida ...`: a pronoun in an opening phrase, with nobody recent to refer back to."""
    scene, syntax = search.scene, search.scene.syntax
    phrase = scene.heads[search.row]
    for _ in range(_CLAUSES_UP + 1):
        if syntax.heads[phrase] < 0 or syntax.relations[syntax.heads[phrase]] == "root":
            break
        phrase = syntax.heads[phrase]
    if syntax.relations[phrase] not in ("advcl", "obl") or search.within(0):
        return None
    subject = syntax.child(syntax.heads[phrase], SUBJECTS)
    row = whole_phrase(scene, scene.index.headed_by(subject)) if subject > phrase else -1
    if row < 0 or row in scene.pronouns or (scene.mentions[row].kind != "name" and search.within(1)):
        return None
    return _if_allowed(search, row)


def unique_nearby(search: Search) -> int | None:
    return _only(search.likely(1))


def same_pronoun(search: Search) -> int | None:
    pronouns = search.scene.pronouns
    family = search.pronoun.family
    return _only(
        [
            each
            for each in search.within(1)
            if any(row in pronouns and pronouns[row].family == family for row in each.rows)
        ]
    )


def same_possessive(search: Search) -> int | None:
    pronouns = search.scene.pronouns
    if search.pronoun.form != "possessive":
        return None
    return _only([each for each in search.within(1) if any(pronouns.get(row) == search.pronoun for row in each.rows)])


def unique_in_sentence(search: Search) -> int | None:
    return _only(search.likely(0))


def previous_subject(search: Search) -> int | None:
    scene = search.scene
    if scene.relations[search.row] not in SUBJECTS:
        return None
    before = scene.sentences[search.row] - 1
    subjects = [
        each
        for each in search.within(1)
        if any(scene.sentences[row] == before and scene.relations[row] in SUBJECTS for row in each.rows)
    ]
    return _only(subjects)


def outranks_all(search: Search) -> int | None:
    return _only(most_salient(search.scene, search.likely(0) or search.likely(1)))


def search_back(search: Search) -> int | None:
    if search.within(1):
        return None
    for reach in _SEARCH_BACK if search.pronoun.family in ("he", "she") else ():
        if candidates := search.within(reach):
            return _only(most_salient(search.scene, candidates))
    return None


def centre(search: Search) -> int | None:
    familiar = [each for each in search.within(1) if len(each.entity.members) > 1]
    return max(familiar, key=lambda each: role(search.scene, each.rows[0])).rows[0] if familiar else None


def most_recent(search: Search) -> int | None:
    candidates = most_salient(search.scene, search.within(1) or search.within(_SEARCH_BACK[-1]))
    return candidates[0].rows[0] if candidates else None


RULES = (
    Rule("reflexive", reflexive, "a reflexive refers within its own clause"),
    Rule("cataphora", cataphora, "an opening phrase looks ahead to the subject"),
    Rule("unique-in-text", unique_in_text, "the text so far has no other candidate"),
    Rule("last-speaker", last_speaker, "the latest subject outside the quotations"),
    Rule("speaking-organization", speaking_organization, "the latest organization to be a subject"),
    Rule("same-source", same_source, "the latest plural to be the subject of a verb of speech"),
    Rule("unique-nearby", unique_nearby, "this sentence and the last have no other candidate"),
    Rule("conjoined-owner", conjoined_owner, "the owner is the first conjunct"),
    Rule(
        "owning-organization", owning_organization, "the clause's subject is abstract, and an organization is at hand"
    ),
    Rule("own-subject", own_subject, "the subject of the possessive's own clause"),
    Rule("enclosing-subject", enclosing_subject, "the subject of the enclosing clause"),
    Rule("same-possessive", same_possessive, "the same possessive has just referred to it"),
    Rule("same-pronoun", same_pronoun, "the same pronoun has just referred to it"),
    Rule("unique-in-sentence", unique_in_sentence, "this sentence so far has no other candidate"),
    Rule("previous-subject", previous_subject, "subject here, and the one fitting subject of the last sentence"),
    Rule("most-salient", outranks_all, "no other candidate is its equal in role, recency and familiarity"),
    Rule("search-back", search_back, "the one salient candidate in the sentences further back"),
)
GUESSES = (
    Rule("guess-centre", centre, "the highest-ranked entity that was already mentioned"),
    Rule("guess-recent", most_recent, "the most recent of the salient candidates"),
)
