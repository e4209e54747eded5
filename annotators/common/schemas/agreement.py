"""What a mention can stand for."""

from typing import NamedTuple

from ....pipeline.layers import Schema, Token


class Agreement(NamedTuple):
    """Weights from 0 to 1 for each reading. Where all the weights of a group are 0, that group is unknown.

    A person of unknown gender has `male` and `female` equal, and no `neuter`.
    """

    male: float = 0.0
    female: float = 0.0
    neuter: float = 0.0

    singular: float = 0.0
    plural: float = 0.0
    """A collective noun, such as `committee`, has some weight here too."""

    person: float = 0.0
    organization: float = 0.0
    place: float = 0.0
    thing: float = 0.0

    source: str = ""
    """Where the weights came from, such as `title` or `wordnet`."""


class Pleonastic(NamedTuple):
    token: Token
    rule: str


AGREEMENT = Schema("agreement", Agreement, per="mentions")
PLEONASTIC = Schema("pleonastic", Pleonastic)
