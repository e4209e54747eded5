"""Types each name by the model and by rules, and then makes the types agree across the article."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import get_args

import numpy as np

from ....pipeline.layers import Strings
from ....pipeline.shipped import resource
from ...common.columns import Flags
from ...common.learning.linear import LinearModel
from ...common.schemas.entities import NameType
from ...common.schemas.tags import FINITE_TAGS
from ...common.vocabulary import gazetteers
from ...common.vocabulary.gazetteers import acronyms
from ...common.vocabulary.word_lists import word_set
from .features import next_pronoun, type_features
from .spans import Spans
from .words import TokenColumns, code, part_of_name

ORGANIZATIONS = resource("lexicons/organizations.txt")
TYPES = get_args(NameType)
PERSON, PLACE, CORPORATION, OTHER = range(len(TYPES))
# What a piece of evidence adds to a type's logit.
SURE, STRONG, LIKELY, WEAK = 30.0, 8.0, 4.0, 2.0


def name_types(words: TokenColumns, spans: Spans, model: LinearModel) -> Strings:
    logits = model.scores(type_features(words, spans))[:, [model.classes.index(each) for each in TYPES]] * model.scale
    # All the uses of one name in one article share their evidence.
    articles, keys = words.article[spans.starts], Strings.of(spans.keys)
    _, first_use, name_of_use, uses = np.unique(articles * len(keys.values) + keys.codes, True, True, True)
    scores = np.column_stack([np.bincount(name_of_use, column) / uses for column in logits.T])
    located, titled = _located(words, spans), spans.title_starts < spans.starts
    for name_type, weight, applies in [*_evidence(words, spans), (PLACE, LIKELY, located), (PERSON, STRONG, titled)]:
        scores[name_of_use[applies], name_type] += weight
    names, rows = [spans.keys[use] for use in first_use.tolist()], scores.tolist()
    bounds = np.flatnonzero(np.diff(articles[first_use], prepend=-1, append=-1)).tolist()
    types = [each for start, end in pairwise(bounds) for each in _unified(names[start:end], rows[start:end])]
    return Strings(np.select([titled, located], [PERSON, PLACE], np.array(types, np.int32)[name_of_use]), TYPES)


def _located(words: TokenColumns, spans: Spans) -> Flags:
    """Uses that name a place, whoever else bears the name: a dateline, `in Washington`, `Jackson, Miss.`"""
    first, last = spans.starts, spans.ends - 1
    known = words.is_place[first] & (first == last)
    before_state = words.after(words.spelled(",") & words.after(words.place == code("state")))[last]
    after_in = words.before(words.spelled("in", "near"))[first] & ~words.after(words.tagged("POS"))[last]
    dateline = (words.zone == code("dateline"))[first] & words.opens_sentence[first]
    return dateline | (known & (before_state | after_in))


def _evidence(words: TokenColumns, spans: Spans) -> Iterator[tuple[int, float, Flags]]:
    """A type, the weight of some evidence for it, and the names that show that evidence."""
    first, last = spans.starts, spans.ends - 1
    longer = last > first
    places, organizations = gazetteers.places(), word_set(ORGANIZATIONS)
    is_land = np.array([places.get(key, "city") != "city" for key in spans.keys], bool)
    takes_of = words.after(words.spelled("of"))[first] & longer
    # News gives a person's full name or title somewhere, so a strange word alone is more often a company.
    unheard_of = ~longer & (words.person[first] == code("")) & words.meaning("")[first]
    unheard_of &= ~words.elsewhere(first, words.at(np.append(first[longer], last[longer])))
    pronoun = next_pronoun(words, spans)
    acronym = words.shaped("capitals capital") & ~words.is_place
    plain = words.are("") & words.shaped("word capital") & ~words.is_place
    definite = words.before(words.spelled("the"))[first]
    says = words.spelled("said", "says")
    descriptor = words.before(words.sense * (~words.capital & words.tagged("NN")))[first]

    yield CORPORATION, SURE, words.are("designator")[last] & longer
    yield CORPORATION, SURE, words.before(words.spelled("<"))[first] | words.after(words.spelled("<"))[last]
    yield CORPORATION, STRONG, np.array([key in organizations for key in spans.keys], bool) & ~is_land
    yield CORPORATION, LIKELY, words.are("designator")[first] | words.spelled("banco", "banque", "bank", "radio")[first]
    yield CORPORATION, LIKELY, words.are("body", "firm")[last] | (words.are("body")[first] & takes_of)
    yield CORPORATION, WEAK, words.are("trade")[last] & longer & ~is_land
    yield PERSON, -STRONG, words.are("trade", "firm")[last] & longer & (words.person[last] == code(""))  # Orrin Foods
    ends_credit = words.spelled(")") & words.after(words.spelled("-", "--"))  # DULUTH (Newsline) -
    yield CORPORATION, STRONG, (words.before(words.spelled("(")) & words.after(ends_credit))[first] & ~is_land
    speaks_as_it = words.after(says & words.after(words.spelled("it", "its")))
    yield CORPORATION, LIKELY, speaks_as_it[last] & ~is_land
    yield CORPORATION, STRONG, longer & plain[first] & words.elsewhere(first, speaks_as_it & words.at(first[~longer]))
    yield CORPORATION, WEAK, descriptor == code("group")
    yield CORPORATION, WEAK, words.after(words.spelled("(", ",") & words.after(acronym))[last] & longer
    yield CORPORATION, STRONG, np.array([" & " in key for key in spans.keys], bool)
    yield (
        CORPORATION,
        STRONG,
        words.after(words.spelled("and"))[first] & words.shaped("initial capital")[first] & longer,
    )
    yield CORPORATION, WEAK, unheard_of & (pronoun == 2)
    acts = words.after(words.tagged(*FINITE_TAGS) & ~words.spelled("is", "was", "are", "were"))[last]
    yield CORPORATION, LIKELY, unheard_of & acts & (pronoun != 1) & ~words.is_place[first] & ~definite
    yield from ((CORPORATION, LIKELY, shown & ~is_land) for shown in _business_evidence(words, spans))
    yield PERSON, LIKELY, (words.continues & words.shaped("word"))[last]  # Kim Jong-un
    yield PERSON, LIKELY, (last == first + 1) & plain[first] & plain[last] & words.meaning("")[last] & ~definite
    yield PERSON, -LIKELY, unheard_of
    yield PERSON, -STRONG, np.array([" and " in key for key in spans.keys], bool)
    yield PERSON, LIKELY, unheard_of & (pronoun == 1)
    # `Susan Park`, then `Park said`: a real park or church would be `the Park`.
    goes_by_last = words.elsewhere(last, words.at(first[~longer & acts & ~definite])) & words.are("land", "body")[last]
    yield PERSON, STRONG, goes_by_last & (last == first + 1) & words.common_first_name[first] & ~definite
    yield PERSON, WEAK, descriptor == code("person")
    yield PERSON, LIKELY, words.spelled("jr", "sr")[last]
    yield PERSON, LIKELY, words.after(says & words.after(words.spelled("he", "she")))[last]
    yield PERSON, -LIKELY, definite & ~words.after(words.open_class)[last]
    yield PERSON, -STRONG, words.tagged("NNPS")[last] & words.meaning("person")[last] & ~longer
    yield PLACE, LIKELY, is_land | (words.are("land")[first] & takes_of)
    yield PLACE, STRONG, is_land & longer
    # `Halvex Cars`: a word that is no first name and no place, and that also stands alone, is a brand.
    brand = longer & plain[first] & ~words.common_first_name[first] & ~words.ordinary[first] & words.ordinary[last]
    brand &= words.elsewhere(first, words.at(first[~longer])) & (words.are("")[last] | words.are("trade")[last])
    yield CORPORATION, LIKELY, brand & (words.person[last] == code(""))
    yield PLACE, WEAK, words.are("land")[last] & longer
    yield OTHER, LIKELY, words.shaped("code capital", "number")[last]
    yield OTHER, LIKELY, words.are("thing")[last] & longer


def _business_evidence(words: TokenColumns, spans: Spans) -> Iterator[Flags]:
    """What only a firm has or does, which tells `Halvex Orren Prowse` the broker from a person of that name."""
    first, last = spans.starts, spans.ends - 1
    no_place = ~words.is_place[first]
    staff = words.spelled("analyst", "analysts", "economist", "broker", "trader", "strategist", "dealer")
    assets = words.spelled("chairman", "unit", "subsidiary", "shareholders", "stockholders", "stock")
    yield words.after((staff | assets) & words.tagged("NN", "NNS") & ~words.capital)[last] & no_place
    yield words.before(words.spelled("at", "with", "for", "of") & words.before(staff))[first] & no_place


def _unified(names: Sequence[str], scores: Sequence[list[float]]) -> list[int]:
    """From the longest name down, each lends its type to the shorter names that may stand for it."""
    types = [OTHER] * len(names)
    offers: dict[str, dict[int, float]] = {}
    present = set(names)
    for index in sorted(range(len(names)), key=lambda index: -names[index].count(" ")):
        name, score = names[index], scores[index]
        for name_type, weight in offers.get(name, {}).items():
            score[name_type] += weight
        name_type = types[index] = score.index(max(score))
        for short, weight in _short_forms(name, name_type) if " " in name else ():
            if short in present:
                offered = offers.setdefault(short, {})
                offered[name_type] = max(weight, offered.get(name_type, 0))
    return types


@lru_cache(maxsize=1 << 12)
def _short_forms(name: str, name_type: int) -> list[tuple[str, float]]:
    """`Ohio Boiler Corp.` lends nothing to `Ohio`, and `Alice Denver` less to `Denver` than to an unknown word."""
    keys, places = name.split(" "), gazetteers.places()
    if name_type == PERSON:
        forms = [(keys[-1], STRONG), (keys[0], LIKELY), (keys[1], LIKELY), (" ".join(keys[:2]), LIKELY)]
        return [(short, min(weight, STRONG - WEAK) if short in places else weight) for short, weight in forms]
    forms = [(acronym, LIKELY) for acronym in acronyms(keys)]
    if name_type == CORPORATION:
        legal = keys[-1] in gazetteers.designators()
        weight = 2 * STRONG if legal else STRONG - WEAK
        forms += [(" ".join(keys[:length]), weight) for length in range(1, min(len(keys), 5))]
        forms += [(short.replace(" & ", " and "), weight) for short, weight in forms if " & " in short]
        if legal:  # `W.R. Prowse and Co` and `Ida Prowse Associates Inc` go by the surname
            own = [key for key in keys if key not in ("and", "&") and not part_of_name(key)]
            forms += [(keys[-2], LIKELY), *((key, STRONG) for key in own[-1:])]
    return [
        (short, WEAK if short in places else weight) for short, weight in forms if places.get(short, "city") == "city"
    ]
