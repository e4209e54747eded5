"""The endings of regular inflection. WordNet lists the irregular forms."""

import re


def softened(lemma: str) -> str:
    """`carry` is `carri` before an ending."""
    return re.sub(r"(?<=[^aeiou])y$", "i", lemma)


def with_s(lemma: str) -> str:
    stem = softened(lemma)
    return stem + ("es" if stem != lemma or lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")


def with_ending(lemma: str, ending: str) -> str:
    """For an ending that starts with `e`: `ed`, `er` or `est`."""
    return softened(lemma).removesuffix("e") + ending
