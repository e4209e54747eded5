"""Takes the links from the surest down, as long as the entities that they merge agree."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ....pipeline.layers.layer import Array
from ....pipeline.partition import Partition
from ...common.anaphora.binding import co_arguments, subject_of
from ...common.anaphora.scene import Scene
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.linker import LINKER
from ...common.vocabulary.spelling import spelling
from .candidates import RULE_LAYERS, Candidates
from .parties import party_of

LINKED = ""
LEAST_LOST, _MOST_LOST = 0.1, 2
"""The rivals that are worth recording: how likely, and how many for one mention."""
_SURE_OF_NAMES, _SURE_OF_FIRMS = 0.6, 0.9
_SURER_THAN_THE_PARSE = 0.75
_OWNERS_ALONE = frozenset({"mine", "yours", "his", "hers", "ours", "theirs"})
_STATED = ("title", "pronoun", "user")


class Offer(NamedTuple):
    """A scorer's probability that a mention belongs to an earlier one's entity."""

    probability: float
    anaphor: int
    antecedent: int


class Identity(NamedTuple):
    """What two entities must not differ in, to be one. Each is -1 or empty while unknown."""

    gender: str = ""
    names: frozenset[int] = frozenset()
    """Its names as a person, organization or place, as the `names` layer numbers them."""
    speaker: int = -1
    """The voice whose turns say `I`."""
    firm: frozenset[str] = frozenset()
    """The words of its names that have a designator, such as `Corp.`"""

    def plus(self, other: "Identity") -> "Identity":
        speaker = max(self.speaker, other.speaker)
        return Identity(self.gender or other.gender, self.names | other.names, speaker, self.firm | other.firm)

    def clash(self, other: "Identity", are_aliases: bool) -> str:
        if self.gender and other.gender and self.gender != other.gender:
            return "genders-differ"
        if self.speaker != other.speaker and min(self.speaker, other.speaker) >= 0:
            return "speakers-differ"
        if self.names and other.names and self.names.isdisjoint(other.names) and not are_aliases:
            return "names-differ"
        return ""


_UNKNOWN = Identity()


class Entities:
    """An article's entities so far, each known by one of its mentions."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._partition = candidates, Partition()
        self._identities = dict(_identities(candidates))
        self.find = self._partition.find
        self.keep_apart(_never_one(candidates))

    def keep_apart(self, pairs: Iterable[tuple[int, int]]) -> None:
        for one, other in pairs:
            self._partition.separate(one, other)

    def merge(self, offer: Offer) -> str:
        """`LINKED`, or why not."""
        one, other = self.find(offer.anaphor), self.find(offer.antecedent)
        first, second = self._identities.get(one, _UNKNOWN), self._identities.get(other, _UNKNOWN)
        if reason := first.clash(second, self._are_aliases(offer, first, second)):
            return reason
        if not self._partition.join(one, other):
            return "vetoed"
        self._identities[self.find(one)] = first.plus(second)
        return LINKED

    def _are_aliases(self, offer: Offer, first: Identity, second: Identity) -> bool:
        """Only a sure link from a name may say that two names are one."""
        scene = self._candidates.scene
        if scene.mentions[offer.anaphor].kind != "name":
            return False
        are_two_firms = first.firm and second.firm and first.firm.isdisjoint(second.firm)
        may_be_renamed = scene.sentences[offer.anaphor] == scene.sentences[offer.antecedent]
        return offer.probability >= (_SURE_OF_FIRMS if are_two_firms and not may_be_renamed else _SURE_OF_NAMES)

    def belong_apart(self, offer: Offer, likeliest: Mapping[int, int]) -> bool:
        """Whether the two phrases are those of two organizations or places."""
        candidates, namesakes = self._candidates, self._candidates.namesakes
        if (one := party_of(candidates, offer.anaphor, likeliest)) < 0:
            return False
        other = party_of(candidates, offer.antecedent, likeliest)
        return other >= 0 and namesakes[one] != namesakes[other] and self.find(one) != self.find(other)


def decode(candidates: Candidates, offers: Sequence[Array], threshold: float) -> Iterator[tuple[int, str]]:
    """Places among the offers, each with `LINKED` or the reason why it lost. Those far from winning are left out.

    `offers` has a column for each field of `Offer`.
    """
    entities, linked, losses = Entities(candidates), set[int](), Counter[int]()
    for link in candidates.links:
        if link.joins and link.layer not in (*RULE_LAYERS, LINKER.name):
            entities.merge(Offer(1, link.anaphor, link.antecedent))
    arguments = _co_arguments(candidates)
    order = np.argsort(-offers[0], kind="stable")
    rising = order[offers[0][order] >= threshold][::-1]
    likeliest = dict(zip(offers[1][rising].tolist(), offers[2][rising].tolist(), strict=True))
    for place, offer in zip(order.data, map(Offer, *(column[order].data for column in offers)), strict=True):
        if offer.probability < _SURER_THAN_THE_PARSE:
            entities.keep_apart(arguments)  # the first time, which uses them up
        if entities.find(offer.anaphor) == entities.find(offer.antecedent):
            continue
        is_likely = offer.probability >= threshold
        if offer.anaphor in linked and not (is_likely and _may_merge(candidates, offer)):
            verdict = "less-likely"
        elif not is_likely:
            verdict = "below-threshold"
        else:
            verdict = "owners-differ" if entities.belong_apart(offer, likeliest) else entities.merge(offer)
        if verdict == LINKED:
            linked.add(offer.anaphor)
        else:
            losses[offer.anaphor] += 1
        if verdict == LINKED or losses[offer.anaphor] <= _MOST_LOST:
            yield place, verdict


def same_speaker(scene: Scene) -> Iterator[tuple[int, int]]:
    """Each `I` of a turn, with the one before it in the turns of that voice."""
    latest: dict[int, int] = {}
    for row, pronoun in scene.pronouns.items() if any(each.kind == "turn" for each in scene.quotes) else ():
        if pronoun.family == "I" and (passage := scene.quote_around(row)) and passage.kind == "turn":
            if passage.voice in latest:
                yield row, latest[passage.voice]
            latest[passage.voice] = row


def _may_merge(candidates: Candidates, offer: Offer) -> bool:
    """A mention's second link merges two entities. It takes a rule, the same noun, or a pronoun that looked ahead."""
    scene, (_, anaphor, antecedent) = candidates.scene, offer
    if candidates.rule_chains[anaphor] == candidates.rule_chains[antecedent]:
        return True
    later, earlier, words = scene.mentions[anaphor], scene.mentions[antecedent], scene.syntax.lower
    return later.kind != "pronoun" and (
        earlier.kind == "pronoun" or words[later.min_end - 1] == words[earlier.min_end - 1]
    )


def _identities(candidates: Candidates) -> Iterator[tuple[int, Identity]]:
    scene, types = candidates.scene, candidates.name_types
    sources, male, female = (scene.article.column(AGREEMENT, name) for name in ("source", "male", "female"))
    names = {row: frozenset({candidates.namesakes[row]}) for row in types if types[row] != "other"}
    for row, name in names.items():
        gender = "he" if male[row] == 1 else "she" if female[row] == 1 else ""
        firm = _legal_name(scene, row) if types[row] == "corporation" else frozenset()
        yield row, Identity(gender if sources[row] in _STATED else "", name, firm=firm)
    for row, pronoun in scene.pronouns.items():
        if pronoun.family in ("he", "she", "it"):
            yield row, Identity(pronoun.family)
        elif pronoun.family == "I" and (passage := scene.quote_around(row)):
            voice = passage.voice if passage.kind == "turn" else -1
            yield row, Identity(names=names.get(scene.speaker_of(passage), frozenset()), speaker=voice)


def _legal_name(scene: Scene, row: int) -> frozenset[str]:
    mention = scene.mentions[row]
    spelled = spelling(tuple(scene.syntax.forms[mention.min_start : mention.min_end]), "corporation")
    return frozenset((*spelled.keys, *spelled.acronyms) if spelled.ending else ())


def _never_one(candidates: Candidates) -> Iterator[tuple[int, int]]:
    """The ends of a veto, and an owner and the thing owned."""
    yield from ((link.anaphor, link.antecedent) for link in candidates.links if link.verdict == "veto")
    yield from ((owner, owned) for owner, owned in _ownings(candidates.scene) if owned >= 0)


def _co_arguments(candidates: Candidates) -> Iterator[tuple[int, int]]:
    """A pronoun and the other arguments of its verb, unless the rules link them."""
    scene, chains = candidates.scene, candidates.rule_chains
    for row in scene.pronouns:
        yield from ((row, other) for other in co_arguments(scene, row) if chains[row] != chains[other])


def _ownings(scene: Scene) -> Iterator[tuple[int, int]]:
    """`her mill`, and `the mill is hers`. In `her own boss`, the two may well be one."""
    syntax = scene.syntax
    for row, (head, relation) in enumerate(zip(scene.heads, scene.relations, strict=True)):
        if relation == "nmod:poss":
            if syntax.forms[head + 1 : head + 2] != ["own"]:
                yield row, scene.index.headed_by(syntax.heads[head])
        elif syntax.forms[head] in _OWNERS_ALONE and syntax.child(head, ("cop",)) >= 0:
            yield row, subject_of(scene, head)
