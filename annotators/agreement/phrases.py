"""The weights of phrases that rest on other mentions: coordinations, and parts of a whole."""

from collections.abc import Sequence

from ..common.gazetteers import title
from ..common.schemas.agreement import Agreement

PARTITIVES = frozenset(
    "one each another either neither both many several few some all any most more none half rest "
    "number lot couple majority minority handful bunch dozen dozens hundreds thousands millions".split()
)


def part_weights(word: str, own: Agreement, whole: Agreement) -> Agreement:
    """`one of the sisters`, `a number of banks`: the kind comes from the whole."""
    if own.source == "quantifier" and own.singular != own.plural:
        singular, plural = own.singular, own.plural
    elif whole.plural > whole.singular:
        singular, plural = 0.5 * (word == "number"), 1.0
    else:
        singular, plural = whole.singular, whole.plural
    return Agreement(*whole[:3], singular, plural, *whole[5:9], "part")


def coordination_weights(conjuncts: Sequence[Agreement], is_choice: bool) -> Agreement:
    """`a bank or an insurer` may be `it` or `they`."""
    mixed = [sum(column) / len(conjuncts) for column in list(zip(*conjuncts, strict=True))[:9]]
    singular = min(each.singular for each in conjuncts) * is_choice
    return Agreement(*mixed[:3], singular, 0.5 if singular else 1.0, *mixed[5:], "coordination")


def are_roles(words: Sequence[str], conjuncts: Sequence[Agreement], is_one: bool) -> bool:
    """Whether bare singular nouns are roles of one person. `is_one` says that the syntax has a single thing here."""
    if any(each.plural > each.singular or each.source == "pronoun" for each in conjuncts):
        return False
    if any(each.male > 0.9 for each in conjuncts) and any(each.female > 0.9 for each in conjuncts):
        return False
    return is_one or (len(set(words)) == len(words) and all(map(title, words)))


def roles_weights(conjuncts: Sequence[Agreement]) -> Agreement:
    """Those of the role that says most."""
    telling = max(conjuncts, key=lambda each: each.person + abs(each.male - each.female))
    return telling._replace(source="roles")
