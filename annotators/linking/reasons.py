"""Puts the built-in layers' judgements into plain words, from the rule and the evidence that each row stores."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import yaml

from ...pipeline.results import Judgement
from ...pipeline.shipped import resource
from ...pipeline.wording import quoted
from ...pipeline.wording import reason as any_reason
from ..common.anaphora.pronouns import pronoun
from ..common.schemas.entities import NAMES
from ..common.schemas.linker import LINKER, NEURAL_LINKER
from ..common.schemas.mentions import DESCRIPTIONS, PATTERNS, PRONOUNS

REASONS = resource("lexicons/reasons.yaml")
_RULE_LAYERS = {layer.name for layer in (NAMES, PATTERNS, DESCRIPTIONS, PRONOUNS)}
_LAYERS = {*_RULE_LAYERS, LINKER.name, NEURAL_LINKER.name}
_FEATURE = re.compile(r"(.+?) ([+-]\d+\.\d)(?:; |$)")
_ATTRIBUTE = re.compile(r"(?:^| )([a-z_.]+)=")
_MOST_CLUES = 2


class Clue(NamedTuple):
    topic: str
    conditions: dict[str, list[str]]
    clause: str

    def holds_for(self, feature: dict[str, str]) -> bool:
        wanted = self.conditions.items()
        return all(name in feature and (not values or feature[name] in values) for name, values in wanted)


def reason(judgement: Judgement, agreeing: Sequence[Judgement]) -> str | None:
    """None for a rule of the user's own."""
    if judgement.layer not in _LAYERS:
        return None
    sentences, by_rule = _sentences(), _rule(judgement).get("says")
    if judgement.verdict in ("lost", "veto"):
        return _filled(_by_rule("objections").get(judgement.rule), judgement)
    if judgement.layer == NEURAL_LINKER.name and judgement.rule == "likeliest-entity":
        rules = [sentences["agreed"].format(any_reason(each)) for each in agreeing if each.layer in _RULE_LAYERS]
        return " ".join([_filled(sentences["opaque"], judgement), *rules[:1]])
    if judgement.layer == LINKER.name and (features := _FEATURE.findall(judgement.evidence)):
        is_pronoun = pronoun(judgement.mention.text.lower(), "") is not None
        clauses: dict[str, str] = {}
        for clue in _clues(features, is_pronoun):
            clauses.setdefault(clue.topic, clue.clause)
        told = list(clauses.values())[:_MOST_CLUES]
        weighed = sentences["weighed"].format(", and that ".join(told)) if told else sentences["nothing_weighed"]
        return _filled(f"{by_rule} {weighed}" if by_rule else weighed, judgement)
    return _filled(by_rule, judgement)


def trust(judgement: Judgement) -> float | None:
    rule = _rule(judgement) if judgement.layer in _LAYERS else {}
    return rule.get("right", _sentences()["right_otherwise"]) if rule else None


def _rule(judgement: Judgement) -> dict[str, Any]:
    return _by_rule("links").get(judgement.rule.removeprefix("conjoined "), {})


def _filled(sentence: str | None, judgement: Judgement) -> str:
    mention, other = quoted(judgement.mention.text), quoted(judgement.antecedent.text)
    if mention.lower() == other.lower():
        which = "earlier" if judgement.antecedent.start < judgement.mention.start else "later"
        mention, other = _sentences()["this"].format(mention), _sentences()[which].format(other)
    sentence = sentence or ""
    filled = sentence.format(a=mention, b=other)
    return filled[:1].upper() + filled[1:]


def _clues(features: Sequence[tuple[str, str]], is_pronoun: bool) -> Iterator[Clue]:
    """The heaviest first."""
    return (_clue(feature, is_pronoun) for feature, weight in features if float(weight) > 0)


@lru_cache(maxsize=1 << 14)
def _clue(feature: str, is_pronoun: bool) -> Clue:
    _, *parts = _ATTRIBUTE.split(feature)
    values = dict(zip(parts[::2], parts[1::2], strict=True), pronoun="yes" if is_pronoun else "no")
    return next(clue for clue in all_clues() if clue.holds_for(values))


@cache
def all_clues() -> list[Clue]:
    def parsed(conditions: str) -> dict[str, list[str]]:
        parts = (each.partition("=") for each in conditions.split())
        return {name: values.split("|") if values else [] for name, _, values in parts}

    return [Clue(topic, parsed(conditions), clause) for topic, conditions, clause in _sentences()["clues"]]


@cache
def _by_rule(section: str) -> dict[str, Any]:
    return {rule: entry for rules, entry in _sentences()[section].items() for rule in rules.split("|")}


@cache
def _sentences() -> dict[str, Any]:
    return yaml.safe_load(REASONS.read_text("utf-8"))
