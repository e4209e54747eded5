"""Sorts variants into groups, the fullest names first, so that a short one meets all that it might stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....pipeline.layers import Link
from ...common.vocabulary import gazetteers
from .rules import OTHER_RULES, PERSON_RULES, VETOES, Rule
from .variants import Variant

MOST_CANDIDATES = 12
"""For each word of a name. It keeps the time linear in a list of a thousand Smiths."""


@dataclass(slots=True, eq=False)
class VariantGroup:
    variants: list[Variant]
    """The fullest first."""

    @property
    def introduced(self) -> int:
        return min(variant.introduced for variant in self.variants)

    @property
    def uses(self) -> int:
        return sum(len(variant.uses) for variant in self.variants)


class Match(NamedTuple):
    rank: int
    """The rule's place in its list: lower is surer."""
    rule: Rule
    full: Variant
    group: VariantGroup


def match_variants(variants: Sequence[Variant]) -> list[Link]:
    rows: list[Link] = []
    index: dict[str, list[VariantGroup]] = {}
    for variant in sorted(variants, key=_fullest_first):
        candidates = [each for word in variant.keys for each in index.get(word, ())[-MOST_CANDIDATES:]]
        group = _resolve(variant, list(dict.fromkeys(candidates)), rows) if candidates else VariantGroup([])
        if len(group.variants) < MOST_CANDIDATES:
            group.variants.append(variant)
        for word in _index_words(variant):
            bucket = index.setdefault(word, [])
            if group not in bucket[-MOST_CANDIDATES:]:
                bucket.append(group)
    return rows


def _fullest_first(variant: Variant) -> tuple[int, bool, bool]:
    return -len(variant.words), not variant.ending, not variant.title_sex


def _index_words(variant: Variant) -> Iterator[str]:
    yield from variant.keys
    yield from variant.acronyms
    if variant.words[-1].endswith("s"):
        yield from (f"{acronym}s" for acronym in variant.acronyms)
    if variant.type == "person" and len(variant.words) > 1:
        yield from gazetteers.nicknames(variant.words[0])


def _resolve(variant: Variant, candidates: Sequence[VariantGroup], rows: list[Link]) -> VariantGroup:
    """The variant's group, perhaps a new one. Adds the link, the vetoes and the candidates that lost."""
    matches = []
    for group in candidates:
        if veto := _veto(variant, group):
            rows.append(veto)
        elif match := _match(variant, group):
            matches.append(match)
    best = _choose(variant, matches)
    for match in matches:
        if match is best:
            rows.append(_row(variant, match.full, _name(match.rule), "link"))
        else:
            rows.append(_row(variant, match.full, "less-likely-name" if best else "ambiguous-name", "lost"))
    return best.group if best else VariantGroup([])


def _veto(variant: Variant, group: VariantGroup) -> Link | None:
    """Only between names that could be taken for each other: one begins or ends as the other does."""
    for other in group.variants:
        if _confusable(variant, other):
            for veto in VETOES:
                if veto(variant, other):
                    return _row(variant, other, _name(veto), "veto")
    return None


def _confusable(short: Variant, full: Variant) -> bool:
    size = len(short.words)
    namesakes = short.type == full.type == "person" and short.words[-1] == full.words[-1]
    return namesakes or short.words in (full.words[:size], full.words[-size:])


def _match(variant: Variant, group: VariantGroup) -> Match | None:
    fullest = group.variants[0]
    if (
        variant.type != fullest.type
        and variant.keys[-1] != fullest.keys[-1]
        and not (variant.in_capitals and len(variant.words) == 1)
        and "other" not in (variant.type, fullest.type)
    ):
        return None
    for rank, rule in enumerate(PERSON_RULES if fullest.type == "person" else OTHER_RULES):
        for full in group.variants:
            if rule(variant, full):
                return Match(rank, rule, full, group)
    return None


def _choose(variant: Variant, matches: Sequence[Match]) -> Match | None:
    """The surest rule wins; then a group that the reader has met, then the one that the article is more about."""
    if len(matches) < 2:
        return matches[0] if matches else None

    def merit(match: Match) -> tuple[Any, ...]:
        group = match.group
        full = group.variants[0]
        met = group.introduced < variant.introduced
        sentence = -full.sentence if full.type == "person" else 0
        parent = -len(full.words) if full.ending else 0
        same_sex = bool(variant.title_sex) and any(each.sex == variant.title_sex for each in group.variants)
        return met, same_sex, -match.rank, bool(full.ending) and full.type != "person", parent, sentence, group.uses

    best, second = sorted(matches, key=merit, reverse=True)[:2]
    return best if merit(best) > merit(second) else None


def _name(rule: Rule) -> str:
    return rule.__name__.replace("_", "-")


MATCHING_RULES = frozenset(map(_name, (*PERSON_RULES, *OTHER_RULES)))


def _row(variant: Variant, other: Variant, rule: str, verdict: Any) -> Link:
    """A link points back in the text, whichever name is fuller. A `lost` row belongs to the short name."""
    spans = variant.uses[0], other.uses[0]
    anaphor, antecedent = spans if verdict == "lost" else sorted(spans, reverse=True)
    return Link(*anaphor, *antecedent, rule, verdict, f"{variant.text} / {other.text}")
