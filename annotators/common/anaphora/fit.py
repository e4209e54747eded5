"""How well a mention suits each third-person pronoun."""

from functools import lru_cache
from typing import NamedTuple

from ..schemas.agreement import Agreement

AGREES = 0.2
"""The least fit at which a pronoun may refer to an entity."""
AGREES_WELL = 0.6


class Fit(NamedTuple):
    """From 0 to 1 for each family, in the order of `THIRD_PERSON`."""

    he: float
    she: float
    it: float
    they: float


@lru_cache(maxsize=1 << 12)
def fit(weights: Agreement) -> Fit:
    """Each reading counts against the likeliest of its group, and an unknown group rules nothing out."""
    male, female, neuter, singular, plural, person, organization, place, thing, _ = weights
    if not (male or female or neuter):
        neuter = organization + place + thing
        male = female = person if person or neuter else 0.5
        neuter = neuter if person or neuter else 1.0
    if not (singular or plural):
        singular = plural = 1.0
    number = max(singular, plural)
    alone = singular / number / max(male, female, neuter)
    return Fit(male * alone, female * alone, neuter * alone, plural / number)


def disagreement(entity: Fit, family: str) -> str:
    """Which feature keeps a pronoun of this family from the entity."""
    if family == "they" or max(entity.he, entity.she, entity.it) < AGREES:
        return "number"
    return "gender" if family != "it" and max(entity.he, entity.she) >= AGREES else "animacy"
