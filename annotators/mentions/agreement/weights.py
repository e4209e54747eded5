"""Readings, and how a partial description amends a full one."""

from collections.abc import Mapping

from ...common.schemas.agreement import Agreement

GENDERS = ("male", "female", "neuter")
NUMBERS = ("singular", "plural")
KINDS = ("person", "organization", "place", "thing")
COLLECTIVE = 0.4
"""The plural weight of a singular word for a group: `the committee ... they`."""

Readings = Mapping[str, float]


def person(share_female: float, source: str) -> Agreement:
    """An even share says that the gender is unknown, but not neuter."""
    return Agreement(1 - share_female, share_female, 0, 1, 0, 1, 0, 0, 0, source)


def as_plural(weights: Agreement) -> Agreement:
    return weights._replace(singular=0.0, plural=1.0)


def amended(weights: Agreement, readings: Readings, source: str) -> Agreement:
    """Each group that the readings touch is replaced, and gender and kind are kept in step."""
    given = dict(readings)
    if given.keys().isdisjoint(KINDS) and (given.get("male") or given.get("female")) and not given.get("neuter"):
        given["person"] = 1.0
    if total := sum(given.get(kind, 0.0) for kind in KINDS):
        human = given.get("person", 0.0) / total
        if given.keys().isdisjoint(GENDERS):
            given |= {"male": human / 2, "female": human / 2, "neuter": 1 - human}
        if given.keys().isdisjoint(NUMBERS) and weights.singular > weights.plural:
            given |= {"singular": 1.0, "plural": COLLECTIVE * given.get("organization", 0.0)}
    elif given.get("neuter") and not (given.get("male") or given.get("female")) and weights.person:
        given |= {"organization": weights.organization, "place": weights.place, "thing": weights.thing or 1.0}
    touched = (group for group in (GENDERS, NUMBERS, KINDS) if not given.keys().isdisjoint(group))
    changes = {name: given.get(name, 0.0) for group in touched for name in group}
    return Agreement._make((weights._asdict() | changes | {"source": source}).values())
