"""Reads an article a second time with `he` and `she` exchanged, where only a stereotype could tell the two apart."""

from ...common.anaphora.scene import Scene
from ...common.schemas.agreement import AGREEMENT
from .features import WEIGHTS
from .passage import Passage
from .pieces import Tokenizer

_OTHER = {
    "he": "she",
    "she": "he",
    "him": "her",
    "her": "him",
    "hers": "his",
    "himself": "herself",
    "herself": "himself",
}
_OTHER_POSSESSIVE = {"his": "her", "her": "his"}
_GENDERS = [WEIGHTS.index("male"), WEIGHTS.index("female")]


def counterparts(scene: Scene, passage: Passage, tokenizer: Tokenizer) -> list[Passage]:
    """The exchanged passage, unless a person's name or a noun such as `sister` gives someone a gender."""
    pronouns = {row: each for row, each in scene.pronouns.items() if each.family in ("he", "she")}
    if not pronouns or any(
        (mention.kind == "name" and weights.person > 0) or weights.male != weights.female
        for row, (mention, weights) in enumerate(zip(scene.mentions, scene.article.rows(AGREEMENT), strict=True))
        if row not in pronouns
    ):
        return []
    numbers, agreement = passage.pieces.numbers.copy(), passage.agreement.copy()
    agreement[:, _GENDERS] = agreement[:, _GENDERS[::-1]]
    for row, pronoun in pronouns.items():
        word = scene.heads[row]
        form, place = scene.syntax.forms[word], passage.pieces.bounds[word]
        other = (_OTHER_POSSESSIVE if pronoun.form == "possessive" else _OTHER)[form.lower()]
        for space in ("", " "):
            old, new = (tokenizer.spell(space + each) for each in (form, other.title() if form.istitle() else other))
            if old == [numbers[place]] and len(new) == 1:
                numbers[place] = new[0]
                break
    return [passage._replace(pieces=passage.pieces._replace(numbers=numbers), agreement=agreement)]
