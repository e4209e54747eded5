"""What each annotation scheme marks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...common.schemas.mentions import Mention

SchemeName = Literal["muc7", "muc6", "ontonotes"]
Test = Callable[[Mention], bool]


def is_indefinite(mention: Mention) -> bool:
    """Bare nouns count, save those that name an office: `chairman of Tarvell` is as definite as `the chairman`."""
    bare = mention.determiner == "none" and not mention.role
    return mention.kind in ("nominal", "coordination") and (bare or mention.determiner in ("indefinite", "quantifier"))


def is_attribute(mention: Mention) -> bool:
    return mention.role == "appositive" or (mention.role == "predicate" and mention.kind != "pronoun")


def is_indefinite_attribute(mention: Mention) -> bool:
    return is_attribute(mention) and is_indefinite(mention)


def is_generic(mention: Mention) -> bool:
    return mention.kind == "nominal" and not mention.role and is_indefinite(mention)


def is_coordination(mention: Mention) -> bool:
    return mention.kind == "coordination"


def is_common_modifier(mention: Mention) -> bool:
    return mention.modifier and mention.kind != "name" and not mention.expansion


def never(mention: Mention) -> bool:
    return False


@dataclass(frozen=True)
class Scheme:
    hides: Sequence[Test] = ()
    """Mentions that hold their chain together but are not printed."""
    starts_chain: Test = never
    """Mentions that cannot refer back."""
    needs_support: Test = never
    """Mentions that make no chain by themselves."""
    prints_patterns: bool = True
    """Whether it prints a phrase that a syntactic pattern has only said of another."""
    prints_verbs: bool = False
    exact_spans: bool = False
    """Whether spans must be whole phrases, with their possessive ending."""


SCHEMES: dict[SchemeName, Scheme] = {
    "muc7": Scheme(needs_support=is_common_modifier),
    "muc6": Scheme(hides=(is_indefinite_attribute, is_coordination)),
    "ontonotes": Scheme(
        hides=(is_attribute, is_common_modifier),
        starts_chain=is_generic,
        prints_patterns=False,
        prints_verbs=True,
        exact_spans=True,
    ),
}
