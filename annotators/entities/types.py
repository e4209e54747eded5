"""Types each name by rule or by the model, and then makes the types agree across the article."""

from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

import numpy as np

from ...pipeline.layers import Strings
from ..common import gazetteers
from ..common.acronyms import acronyms
from ..common.linear import LinearModel
from ..common.schemas.entities import NameType
from .features import type_features
from .spans import Spans
from .words import Mask, Words, code

TYPES = get_args(NameType)
PERSON, PLACE, CORPORATION, OTHER = range(len(TYPES))
SURE, LIKELY = 30.0, 4.0
"""What a rule adds to a type's logit."""


def name_types(words: Words, spans: Spans, model: LinearModel) -> Strings:
    scores = model.scores(type_features(words, spans))[:, [model.classes.index(each) for each in TYPES]] * model.scale
    scores += _rule_scores(words, spans)
    articles = words.article[spans.starts]
    # All the uses of one name in one article share their evidence.
    keys = Strings.of(spans.keys)
    _, first_use, name_of_use = np.unique(articles * len(keys.values) + keys.codes, True, True)
    pooled = np.zeros((len(first_use), len(TYPES)))
    np.add.at(pooled, name_of_use, scores)
    types = pooled.argmax(axis=1).tolist()
    names = [spans.keys[use] for use in first_use.tolist()]
    capitals = words.shaped("capitals capital", "dotted capital")[spans.starts[first_use]].tolist()
    bounds = np.flatnonzero(np.diff(articles[first_use], prepend=-1, append=-1)).tolist()
    for start, end in pairwise(bounds):
        types[start:end] = _unified(names[start:end], types[start:end], capitals[start:end])
    return Strings(np.where(_located(words, spans), PLACE, np.array(types, np.int32)[name_of_use]), TYPES)


def _located(words: Words, spans: Spans) -> Mask:
    """Uses that name a place, whoever else bears the name: a dateline, `in Washington`, `Jackson, Miss.`"""
    first, last = spans.starts, spans.ends - 1
    known = (words.place[first] != code("")) & (first == last)
    before_state = words.after(words.spelled(",") & words.after(words.place == code("state")))[last]
    after_in = words.before(words.spelled("in", "near"))[first] & ~words.after(words.tagged("POS"))[last]
    dateline = (words.zone == code("dateline"))[first] & words.opens_sentence[first]
    return dateline | (known & (before_state | after_in))


def _rule_scores(words: Words, spans: Spans) -> np.ndarray:
    first, last = spans.starts, spans.ends - 1
    longer = last > first
    places = gazetteers.places()
    is_land = np.array([places.get(key, "city") != "city" for key in spans.keys], bool)
    bracketed = words.before(words.spelled("<"))[first] & words.after(words.spelled(">"))[last]
    takes_of = words.after(words.spelled("of"))
    scores = np.zeros((len(first), len(TYPES)))
    for name_type, weight, applies in (
        (CORPORATION, SURE, (words.are("designator")[last] & longer) | bracketed),
        (PERSON, SURE, spans.title_starts < first),
        (PERSON, LIKELY, words.spelled("jr", "sr")[last]),
        (PLACE, LIKELY, is_land),
        (PLACE, LIKELY / 2, words.are("land")[last] & longer),
        (CORPORATION, LIKELY, words.are("body", "firm")[last] | (words.are("body") & takes_of)[first]),
        (CORPORATION, SURE, words.after(words.spelled("<"))[last]),
        (CORPORATION, LIKELY, words.are("designator")[first] & longer),
        (PLACE, LIKELY, (words.are("land") & takes_of)[first] & longer),
        (PLACE, LIKELY, _located(words, spans)),
        (CORPORATION, LIKELY / 2, words.are("trade")[last] & longer & ~is_land),
        (CORPORATION, LIKELY / 2, words.after(words.spelled("said") & words.after(words.spelled("it", "its")))[last]),
        (OTHER, LIKELY, words.are("thing")[last] & longer),
    ):
        scores[:, name_type] += weight * applies
    return scores


def _unified(names: Sequence[str], types: list[int], capitals: Sequence[bool]) -> list[int]:
    """A short name takes the type of the longer one that it shortens. A country or a state keeps its own."""
    inherited: dict[str, int] = {}
    initials: dict[str, int] = {}
    any_capitals = any(capitals)
    for name, name_type in sorted(zip(names, types, strict=True), key=lambda each: (each[1] == PERSON, each)):
        if " " not in name:
            continue
        keys = name.split(" ")
        if name_type == PERSON:
            inherited[keys[0]] = inherited[keys[-1]] = PERSON
        elif name_type == CORPORATION:
            inherited.update((" ".join(keys[:length]), CORPORATION) for length in range(1, min(len(keys), 4)))
            if keys[-1] in gazetteers.designators():
                inherited.setdefault(keys[-2], CORPORATION)
        if any_capitals and name_type != PERSON:
            initials.update(dict.fromkeys(acronyms(keys), name_type))
    places = gazetteers.places()
    unified = []
    for name, own, in_capitals in zip(names, types, capitals, strict=True):
        new = initials[name] if in_capitals and name in initials else inherited.get(name, own)
        keeps = own == PLACE and (places.get(name, "city") != "city" or (name in places and new != PERSON))
        unified.append(own if keeps or (own == PERSON and " " in name and new == PERSON) else new)
    return unified
