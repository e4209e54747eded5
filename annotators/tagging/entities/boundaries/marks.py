"""The state that the rules correct."""

from dataclasses import dataclass

from ....common.columns import Flags
from ..words import Words


@dataclass
class Marks:
    inside: Flags
    """Whether the token is in a name, or in the titles before it."""
    joined: Flags
    """Whether it goes on from the token before, if that is inside too."""

    def bridge(self, words: Words, tokens: Flags) -> None:
        """Makes one name of these tokens and their two neighbours."""
        following = words.before(tokens)
        self.inside |= tokens | following | words.after(tokens)
        self.joined |= tokens | following
