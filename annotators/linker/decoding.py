"""Takes the links from the surest down, as long as the chains that they merge agree."""

from collections.abc import Iterator

import numpy as np

from ..common.partition import Partition
from ..common.ranking import Array
from .pairs import Pairs
from .traits import IT, NAME

LINKED = "ranked-best"
_LEAST_LOST, _MOST_LOST = 0.1, 2
_MERGING = 0.5
"""A mention's second link merges two entities, which takes this probability whatever the threshold."""
_NEUTER = 3


def decide(pairs: Pairs, rows: Array, probabilities: Array, threshold: float) -> Iterator[tuple[int, str]]:
    """Places in `rows`, each with `LINKED` or the reason why it lost. Those that were far from winning are left out."""
    partition, mentions, notes = Partition(), pairs.mentions, pairs.notes
    for vetoed in zip(notes.later[notes.vetoes()].tolist(), notes.earlier[notes.vetoes()].tolist(), strict=True):
        partition.separate(*vetoed)
    genders = np.where(mentions.type == IT, _NEUTER, mentions.gender * (mentions.sure_gender & (mentions.type <= NAME)))
    gender_of, linked, losses = genders.tolist(), [False] * len(mentions), [0] * len(mentions)
    places = np.flatnonzero(probabilities >= min(threshold, _LEAST_LOST))
    places = places[np.argsort(-probabilities[places], kind="stable")]
    columns = (places, pairs.options.own[rows[places]], pairs.options.other[rows[places]], probabilities[places])
    for place, anaphor, antecedent, probability in zip(*(column.tolist() for column in columns), strict=True):
        one, other = partition.find(anaphor), partition.find(antecedent)
        if one == other:
            continue
        if probability < (max(threshold, _MERGING) if linked[anaphor] else threshold):
            verdict = "less-likely" if linked[anaphor] else "below-threshold"
        elif gender_of[one] and gender_of[other] and gender_of[one] != gender_of[other]:
            verdict = "chains-disagree"
        elif partition.join(one, other):
            gender_of[partition.find(one)] = gender_of[one] or gender_of[other]
            verdict, linked[anaphor] = LINKED, True
        else:
            verdict = "vetoed"
        losses[anaphor] += verdict != LINKED
        if verdict == LINKED or losses[anaphor] <= _MOST_LOST:
            yield place, verdict
