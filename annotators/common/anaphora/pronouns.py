"""The personal pronouns, by family and form."""

from typing import Literal, NamedTuple

Form = Literal["plain", "possessive", "reflexive"]
THIRD_PERSON = ("he", "she", "it", "they")


class Pronoun(NamedTuple):
    family: str
    form: Form


_FAMILIES = {
    "I": ("i me mine", "my", "myself"),
    "we": ("we us 's ours", "our", "ourselves ourself"),
    "you": ("you yours ya thou thee ye", "your thy", "yourself yourselves"),
    "he": ("he him", "his", "himself"),
    "she": ("she her hers", "", "herself"),
    "it": ("it", "its", "itself"),
    "they": ("they them 'em theirs", "their", "themselves themself"),
}
_FORMS: tuple[Form, ...] = ("plain", "possessive", "reflexive")
_PRONOUNS = {
    word: Pronoun(family, form)
    for family, spellings in _FAMILIES.items()
    for form, words in zip(_FORMS, spellings, strict=True)
    for word in words.split()
}


def pronoun(word: str, tag: str) -> Pronoun | None:
    """From a lower-case word and its tag, which tells the two uses of `her` apart."""
    return Pronoun("she", "possessive") if word == "her" and tag == "PRP$" else _PRONOUNS.get(word)
