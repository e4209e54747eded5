"""The acronyms that a name may go by."""

from collections.abc import Sequence

from .gazetteers import designators

_SMALL_WORDS = frozenset(
    {"of", "the", "for", "and", "&", "on", "in", "to", "de", "del", "la", "-", "'s", ",", "(", ")"}
)


def acronyms(keys: Sequence[str]) -> set[str]:
    """From a name's words in lower case: with and without its small words, and with and without its designator."""
    if len(keys) < 2:
        return set()
    every = "".join([key[0] for key in keys if key[:1].isalpha()])
    large = "".join([key[:1] for key in keys if key not in _SMALL_WORDS])
    found = {every, large}
    if "&" in keys or "and" in keys:
        found.add(
            "".join(
                ["&" if key == "and" else key[:1] for key in keys if key in ("&", "and") or key not in _SMALL_WORDS]
            )
        )
    if keys[0] in ("us", "uk") and len(keys) > 3:  # the U.S. Food and Drug Administration is the FDA
        found.add(large[1:])
    if keys[-1] in designators():
        found |= {each[:-1] for each in found}
    return {each for each in found if len(each) > 1}
