"""An article as the patterns see it, and the moves that lead from one word to another."""

from collections.abc import Callable, Iterable
from functools import cached_property

from ....pipeline.layers import Article
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.entities import ENTITIES
from ...common.schemas.mentions import Mention
from ...common.schemas.parse import SUBJECTS
from ...common.views.agreement import agreements
from ...common.views.mention_index import mention_index
from ...common.views.syntax import Syntax
from ...common.views.tables import Tables

_RELATIVE_PRONOUNS = frozenset({"who", "which", "that", "whom"})
_MOST_STEPS = 4
_LONGEST_GAP = 3


class Tree(Syntax):
    def __init__(self, article: Article) -> None:
        super().__init__(article)
        self.article = article
        self.tables = Tables(self)
        index = mention_index(article)
        self.mentions, self.rows = index.mentions, index.by_head
        """The row of each head's own phrase, which comes after that of a coordination with the same head."""
        cases = [token for token, relation in enumerate(self.relations) if relation == "case"]
        self.prepositions = {self.heads[token]: self.lower[token] for token in reversed(cases)}

    def mention(self, token: int) -> Mention | None:
        return self.mentions[self.rows[token]] if token in self.rows else None

    def name_type(self, mention: Mention) -> str:
        return self._name_types[mention.name] if mention.name >= 0 and self._name_types else ""

    def personhood(self, mention: Mention) -> float | None:
        """How likely it is a person, if `agreement` knows."""
        if AGREEMENT not in self.article:
            return None
        weights = agreements(self.article)[self.rows[mention.head]]
        total = weights.person + weights.organization + weights.place + weights.thing
        return weights.person / total if total else None

    @cached_property
    def coordinations(self) -> dict[int, Mention]:
        return {mention.head: mention for mention in self.mentions if mention.kind == "coordination"}

    @cached_property
    def ending_at(self) -> dict[int, list[int]]:
        """The heads of the phrases whose core ends at each position, the longest first."""
        heads: dict[int, list[int]] = {}
        for mention in self.mentions:
            if mention.kind != "coordination":
                heads.setdefault(mention.core_end if mention.core_end >= 0 else mention.end, []).append(mention.head)
        return heads

    @cached_property
    def _name_types(self) -> list[str]:
        return self.article.column(ENTITIES, "type") if ENTITIES in self.article else []


def head(tree: Tree, token: int) -> Iterable[int]:
    return (tree.heads[token],) if tree.heads[token] >= 0 else ()


def child(tree: Tree, token: int) -> Iterable[int]:
    return tree.children[token]


def subject(tree: Tree, token: int) -> Iterable[int]:
    """The subject, also where it is shared with another clause or stands outside a relative clause."""
    for _ in range(_MOST_STEPS):
        if (found := tree.child(token, SUBJECTS)) >= 0:
            return _referent(tree, found)
        relation, above = tree.relations[token], tree.heads[token]
        if relation == "acl" and tree.tags[token] in ("VBN", "VBG"):
            return (above,)
        if relation not in ("xcomp", "conj", "advcl") or above < 0:
            break
        if relation == "xcomp" and (controller := tree.child(above, ("obj", "iobj"))) >= 0:
            return _referent(tree, controller)
        token = above
    return ()


def patient(tree: Tree, token: int) -> Iterable[int]:
    """The object, or the subject of a passive."""
    if (found := tree.child(token, ("obj", "iobj"))) >= 0:
        return _referent(tree, found)
    auxiliaries = [tree.relations[each] for each in tree.children[token] if tree.relations[each].startswith("aux")]
    is_passive = tree.tags[token] == "VBN" and ("aux:pass" in auxiliaries or not auxiliaries)
    return subject(tree, token) if is_passive else ()


def previous(tree: Tree, token: int) -> Iterable[int]:
    """The phrases that end just before this one, but for punctuation, `and` and `or`, whatever the parse says."""
    start = tree.mentions[tree.rows[token]].start if token in tree.rows else token
    for end in range(start, max(start - _LONGEST_GAP, 0), -1):
        if tree.sentences[end - 1] != tree.sentences[token]:
            break
        if end in tree.ending_at:
            return tree.ending_at[end]
        if tree.forms[end - 1][0].isalnum() and tree.forms[end - 1] not in ("and", "or"):
            break
    return ()


def _referent(tree: Tree, token: int) -> Iterable[int]:
    clause = tree.heads[token]
    if tree.lower[token] in _RELATIVE_PRONOUNS and tree.relations[clause] == "acl:relcl":
        return head(tree, clause)
    return (token,)


Move = Callable[[Tree, int], Iterable[int]]
MOVES: dict[str, Move] = {move.__name__: move for move in (head, child, subject, patient, previous)}


def verb_forms(verbs: Iterable[str]) -> frozenset[str]:
    """Their regular forms, and a few spellings that no text has."""
    forms = set()
    for verb in verbs:
        stems = (verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
        forms |= {verb, f"{verb}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}
    return frozenset(forms)
