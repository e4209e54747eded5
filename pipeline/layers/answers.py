"""The layers behind a user's answers. They are made when they are asked for, and never stored."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from .annotator import ArticleAnnotator
from .schema import Schema, Token, TokenEnd


class Referent(NamedTuple):
    """A mention of an entity: one of a chain, or a name that is in none. An entity's rows are adjacent."""

    start: Token
    end: TokenEnd
    head: Token
    entity: int
    """Numbered from 0 in order of appearance. It may hold several chains that share a name."""
    chain: int
    """-1 for a name that is in none."""
    name: str
    """The entity's fullest name, or for want of one a description."""
    type: str
    alias: str = ""
    """The name that this mention uses, if that is a form of the entity's own."""
    traits: str = ""
    """What tells the entity from its namesakes, in the annotator's own notation."""


class Profile(NamedTuple):
    """What one article says of a named entity."""

    name: str
    type: str
    aliases: tuple[str, ...]
    traits: str


class Identity(NamedTuple):
    """An entity across a folder."""

    number: int
    name: str
    type: str


class ReferentFinder(ArticleAnnotator):
    """Writes `referents`, and says which entities of different articles are one."""

    @abstractmethod
    def identify(self, profiles: Mapping[Profile, int]) -> dict[Profile, Identity]:
        """Takes the number of articles that have each profile."""


REFERENTS = Schema("referents", Referent)
