"""Lets a word list give each regular verb once."""

from collections.abc import Iterable


def verb_forms(verbs: Iterable[str]) -> frozenset[str]:
    """Their regular forms, and a few spellings that no text has."""
    forms = set()
    for verb in verbs:
        stems = (verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
        forms |= {verb, f"{verb}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}
    return frozenset(forms)
