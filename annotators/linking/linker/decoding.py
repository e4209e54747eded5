"""Takes the links from the surest down, as long as the chains that they merge agree."""

from collections.abc import Iterator

import numpy as np

from ....pipeline.partition import Partition
from ...common.learning.ranking import Array
from .notes import SAME_CLAUSE
from .pairs import SAME_NOUN, Pairs
from .traits import IT, NAME, PLACE

LINKED = ""
_LEAST_LOST, _MOST_LOST = 0.1, 2
_NEUTER = 3
_SURE_OF_NAMES = 0.6


class _Chains:
    """Chains that keep to one gender and to one person, organization or place, and apart from what a veto names."""

    def __init__(self, pairs: Pairs) -> None:
        mentions, notes = pairs.mentions, pairs.notes
        self.partition = Partition()
        is_bound = notes.bound(SAME_CLAUSE) & (mentions.chain[notes.later] != mentions.chain[notes.earlier])
        barred = notes.vetoes() | is_bound
        for one, other in zip(notes.later[barred].tolist(), notes.earlier[barred].tolist(), strict=True):
            self.partition.separate(one, other)
        is_explicit = (mentions.sure_gender > 0) & (mentions.type <= NAME)
        self._genders = np.where(mentions.type == IT, _NEUTER, mentions.gender * is_explicit).tolist()
        is_actor = (mentions.type == NAME) & (mentions.animacy > 0) & (mentions.animacy <= PLACE)
        self._names = ((mentions.entity + 1) * is_actor).tolist()

    def join(self, one: int, other: int, are_names: bool) -> str:
        """Takes two chains by their roots. Only a sure link between names may say that two names are one."""
        genders, names = self._genders, self._names
        if genders[one] and genders[other] and genders[one] != genders[other]:
            return "genders-differ"
        if names[one] and names[other] and names[one] != names[other] and not are_names:
            return "names-differ"
        if not self.partition.join(one, other):
            return "vetoed"
        root = self.partition.find(one)
        genders[root], names[root] = genders[one] or genders[other], names[one] or names[other]
        return LINKED


def decide(pairs: Pairs, rows: Array, probabilities: Array, threshold: float) -> Iterator[tuple[int, str]]:
    """Places in `rows`, each with `LINKED` or the reason why it lost. Those that were far from winning are left out."""
    places = np.flatnonzero(probabilities >= min(threshold, _LEAST_LOST))
    places = places[np.argsort(-probabilities[places], kind="stable")]
    own, other, types = pairs.options.own[rows[places]], pairs.options.other[rows[places]], pairs.mentions.type
    are_names = (types[own] == NAME) & (types[other] == NAME) & (probabilities[places] >= _SURE_OF_NAMES)
    columns = (places, own, other, probabilities[places] >= threshold, _may_merge(pairs, rows[places]), are_names)
    chains, is_linked, losses = _Chains(pairs), [False] * len(types), [0] * len(types)
    for place, anaphor, antecedent, is_likely, may_merge, names in zip(*(c.tolist() for c in columns), strict=True):
        roots = chains.partition.find(anaphor), chains.partition.find(antecedent)
        if roots[0] == roots[1]:
            continue
        if is_linked[anaphor] and not (is_likely and may_merge):
            verdict = "less-likely"
        else:
            verdict = chains.join(*roots, names) if is_likely else "below-threshold"
        is_linked[anaphor] |= verdict == LINKED
        losses[anaphor] += verdict != LINKED
        if verdict == LINKED or losses[anaphor] <= _MOST_LOST:
            yield place, verdict


def _may_merge(pairs: Pairs, rows: Array) -> Array:
    """A mention's second link merges two entities. It takes a rule, the same noun, or a pronoun that looked ahead."""
    between, mentions = pairs.between[rows], pairs.mentions
    own, other = pairs.options.own[rows], pairs.options.other[rows]
    is_full = mentions.type[own] >= NAME
    is_ruled = mentions.chain[own] == mentions.chain[other]
    return is_ruled | (is_full & ((between.match >= SAME_NOUN) | (mentions.type[other] < NAME)))
