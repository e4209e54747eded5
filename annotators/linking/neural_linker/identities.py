"""What an entity cannot be twice. The network judges pairs, and so cannot see that a whole chain has gone wrong."""

from typing import NamedTuple

from ...common.anaphora.scene import Scene
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.entities import ENTITIES
from .passage import Passage

_OWN_SURENESS = 0.9
"""Of a `he` or a `she` that opens its chain."""
_SURE_OF_NAMES = 0.6


class Identity(NamedTuple):
    gender: str = ""
    """`he` or `she`, where such a pronoun has said so."""
    sureness: float = 0.0
    """The probability of the link that gave an entity its gender. A surer link overrules it."""
    name: int = -1
    """The chain in `names` of a person, organization or place, or of the speaker who says `I`."""
    is_name: bool = False
    is_singular_pronoun: bool = False
    is_plural_noun: bool = False

    def joined(self, mention: "Identity", probability: float) -> "Identity":
        entity = self._replace(name=mention.name) if self.name < 0 else self
        if mention.gender and probability > self.sureness:
            return entity._replace(gender=mention.gender, sureness=probability)
        return entity


def identities(scene: Scene, passage: Passage) -> list[Identity]:
    """One for each mention."""
    article, name_chains = scene.article, passage.mark("name_chain")[passage.order.argsort()].tolist()
    types = article.column(ENTITIES, "type") if ENTITIES in article else []
    singular, plural = article.column(AGREEMENT, "singular"), article.column(AGREEMENT, "plural")
    found = [
        Identity(name=name_chains[row], is_name=True)
        if types and each.name >= 0 and types[each.name] != "other"
        else Identity(is_plural_noun=each.kind == "nominal" and plural[row] > 0 == singular[row])
        for row, each in enumerate(scene.mentions)
    ]
    for row, (family, _) in scene.pronouns.items():
        if family in ("he", "she"):
            found[row] = Identity(family, _OWN_SURENESS, is_singular_pronoun=True)
        elif family == "it":
            found[row] = Identity(is_singular_pronoun=True)
        elif family == "I" and (quote := scene.quote_around(row)) and (speaker := scene.speaker_of(quote)) >= 0:
            found[row] = Identity(name=found[speaker].name)
    return found


def objection(anaphor: Identity, antecedent: Identity, entity: Identity, probability: float) -> str:
    """Why a mention cannot join an entity; empty if it can. Only a sure link between two names makes them one."""
    if anaphor.is_singular_pronoun and antecedent.is_plural_noun:
        return "numbers-differ"
    if anaphor.gender and entity.gender and anaphor.gender != entity.gender and probability <= entity.sureness:
        return "genders-differ"
    are_two = min(anaphor.name, entity.name) >= 0 and anaphor.name != entity.name
    is_alias = anaphor.is_name and antecedent.is_name and probability >= _SURE_OF_NAMES
    return "names-differ" if are_two and not is_alias else ""
