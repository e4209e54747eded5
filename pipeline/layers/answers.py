"""The layers behind a user's answers. They are made when they are asked for, and never stored."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Literal, NamedTuple

from .annotator import ArticleAnnotator
from .schema import Char, CharEnd, Schema, Token, TokenEnd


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
    is_preferred: bool = False
    """Whether the user's aliases give `name`."""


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
        """Takes the number of articles that have each profile. One that proves to be no name is left out."""


class Party(NamedTuple):
    """One of the separate antecedents of a plural mention. A mention's rows are adjacent."""

    start: Token
    end: TokenEnd
    party_start: Token
    party_end: TokenEnd
    party_head: Token
    name: str
    probability: float
    """That the mention stands for just these parties."""


class Attribution(NamedTuple):
    start: Char
    end: CharEnd
    speaker: str
    """Empty if unknown."""
    kind: Literal["direct", "reported"]


class Rewording(NamedTuple):
    """What resolved text may have in place of a span. Rows are in text order, the longer first, and may overlap."""

    start: Char
    end: CharEnd
    text: str
    probability: float
    kind: Literal["pronoun", "speaker", "description", "name"]
    """What the mention is. A `name` is a short one, which only a chunk spells out."""
    mention: int
    """Shared by a mention and the verbs that must change with it."""
    is_quoted: bool
    entity: int = -1
    """Its number in `referents`, if the new words are a name."""
    full_text: str = ""
    """With `entity`, the words that use its full name."""


REFERENTS = Schema("referents", Referent)
PLURALS = Schema("plurals", Party)
ATTRIBUTIONS = Schema("attributions", Attribution)
REPLACEMENTS = Schema("replacements", Rewording)
