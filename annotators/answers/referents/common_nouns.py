"""Tells a common noun with a capital, such as `the Office` or `Defendant` in legal text, from a name."""

from collections.abc import Container, Sequence

from ....pipeline.shipped import resource
from ...common.vocabulary import gazetteers
from ...common.vocabulary.word_lists import word_set

ORDINARY_NAMES = resource("lexicons/ordinary_names.txt")
_DETERMINERS = frozenset(
    {"the", "a", "an", "this", "these", "those", "each", "any", "all", "such", "either", "its", "their", "our"}
)
_NO_NOUN = ("verb", "adj", "adv")


def is_common_noun(forms: Sequence[str], vocabulary: Container[str], tokens: Sequence[int], name_type: str) -> bool:
    """Judges the word at these tokens by its meaning, by most of its uses, and by whether it is also in lower case."""
    word = forms[tokens[0]].lower()
    sense = gazetteers.sense_of(word)
    if not sense.islower() or word in gazetteers.places() or word in word_set(ORDINARY_NAMES):
        return False
    if len(word) <= 4 and all(forms[token].isupper() for token in tokens):  # `the SEC`
        return False
    is_personal = gazetteers.is_surname(word) or gazetteers.first_name(word) is not None
    has_determiner = 2 * sum(_has_determiner(forms, token) for token in tokens) >= len(tokens)
    if is_personal and name_type == "person":
        return has_determiner
    is_role = sense == "person" and not is_personal
    is_kind = gazetteers.name_parts().get(word) in ("body", "firm", "thing")
    is_numbered = 2 * sum(forms[token + 1][0].isdigit() for token in tokens if token + 1 < len(forms)) >= len(tokens)
    return has_determiner or is_numbered or is_role or is_kind or word in vocabulary


def _has_determiner(forms: Sequence[str], token: int) -> bool:
    """In `the Target store` the determiner is another word's."""
    before, after = forms[token - 1].lower() if token else "", "".join(forms[token + 1 : token + 2])
    sense = gazetteers.sense_of(after.lower())
    return before in _DETERMINERS and not (sense.islower() and sense not in _NO_NOUN)
