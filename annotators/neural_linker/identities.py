"""What an entity cannot be twice. The network judges pairs, and so cannot see that a whole chain has gone wrong."""

from typing import NamedTuple

from ..common.anaphora.scene import Scene
from ..common.schemas.entities import ENTITIES
from .passage import Passage

_OWN_SURENESS = 0.9
"""Of a `he` or a `she` that opens its chain."""


class Identity(NamedTuple):
    gender: str = ""
    """`he` or `she`, where such a pronoun has said so."""
    person: int = -1
    """The chain of `names` that a person's name is in, or that of the speaker who says `I`."""
    is_name: bool = False
    sureness: float = 0.0
    """The probability of the link that gave an entity its gender. A surer link overrules it."""

    def joined(self, mention: "Identity", probability: float) -> "Identity":
        entity = self._replace(person=mention.person) if self.person < 0 else self
        if mention.gender and probability > self.sureness:
            return entity._replace(gender=mention.gender, sureness=probability)
        return entity


def identities(scene: Scene, passage: Passage) -> list[Identity]:
    """One for each mention."""
    name_chains = passage.mark("name_chain")[passage.order.argsort()].tolist()
    types = scene.article.column(ENTITIES, "type") if ENTITIES in scene.article else []
    people = {
        row for row, each in enumerate(scene.mentions) if types and each.name >= 0 and types[each.name] == "person"
    }
    found = [Identity("", chain, True) if row in people else Identity() for row, chain in enumerate(name_chains)]
    for row, (family, _) in scene.pronouns.items():
        if family in ("he", "she"):
            found[row] = Identity(family, sureness=_OWN_SURENESS)
        elif family == "I" and (quote := scene.quote_around(row)) and (speaker := scene.speaker_of(quote)) in people:
            found[row] = Identity(person=name_chains[speaker])
    return found


def objection(anaphor: Identity, antecedent: Identity, entity: Identity, probability: float) -> str:
    """Why a mention cannot join an entity; empty if it can. Only a link between two names may say that they are one."""
    if anaphor.gender and entity.gender and anaphor.gender != entity.gender and probability <= entity.sureness:
        return "genders-differ"
    are_two = min(anaphor.person, entity.person) >= 0 and anaphor.person != entity.person
    return "names-differ" if are_two and not (anaphor.is_name and antecedent.is_name) else ""
