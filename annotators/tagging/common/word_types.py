"""A shard's tokens as the taggers see them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard, Strings
from ....pipeline.shipped import resource
from ...common.columns import Integers, is_among
from ...common.hashing import Hashes, mixes
from ...common.views.sentences import sentence_bounds
from ...common.views.shared import shared_by_shard
from ...common.vocabulary.word_lists import word_rows
from .word_features import ALL_CAPITALS, CAPITAL, CASE, LOWER, SIGN, SMALL, word_features

ABBREVIATIONS = resource("lexicons/newswire_abbreviations.txt")

# Where a token stands, for the forms whose tag depends on it. A mark that touches both neighbours adds the last two.
ANYWHERE, INITIAL, TOUCHES_LEFT, TOUCHES_RIGHT = 0, 1, 2, 4
_PLACES = 8
_LONGEST_PARTICLE = 4  # a title may leave `with` and `from` small
_OPENERS = frozenset("\"'([:")
_MARKS_READ_BY_SPACING = frozenset("\"'-<>")


class WordTypes(NamedTuple):
    """Token `i` is of type `types[i]`. A type is a form in a kind of place."""

    types: Integers
    bounds: Integers
    """The first token of each sentence, and then the number of tokens."""
    features: Hashes
    """A row for each type."""
    places: Integers
    """For each type. INITIAL is for a capital where any word would have one."""

    @staticmethod
    @shared_by_shard(TOKENS)
    def of(shard: Shard) -> "WordTypes":
        forms, bounds, spelled_out = shard.strings(TOKENS, "form"), sentence_bounds(shard), _abbreviations()
        features = word_features(list(map(spelled_out.get, forms.values, forms.values)))
        places = _initial_capitals(shard, features, bounds) + _spacing_of_marks(shard, bounds)
        placed = np.flatnonzero(places)
        twins, twin_of_token = np.unique(forms.codes[placed] * _PLACES + places[placed], return_inverse=True)
        types = forms.codes.astype(np.int64)
        types[placed] = len(features) + twin_of_token
        all_places = np.append(np.full(len(features), ANYWHERE), twins % _PLACES)
        return WordTypes(types, bounds, np.concatenate([features, features[twins // _PLACES]]), all_places)


def _initial_capitals(shard: Shard, features: Hashes, bounds: Integers) -> Integers:
    forms = shard.strings(TOKENS, "form")
    cases = features[:, CASE][forms.codes]
    opens = np.append(False, forms.among(*_OPENERS))
    opens[bounds[:-1] + (cases[bounds[:-1]] == SIGN)] = True
    opens[bounds] = True
    initial = (opens[:-1] | _in_title_case(forms, cases, bounds)) & ((cases == CAPITAL) | (cases == ALL_CAPITALS))
    # The article settles it for a word that it capitalizes in mid-sentence and never writes small.
    keys = mixes(features[:, LOWER][forms.codes], shard[TOKENS].article_of_rows())
    asked = keys[initial]
    initial[initial] = ~is_among(asked, keys[~initial & (cases == CAPITAL)]) | is_among(asked, keys[cases == SMALL])
    return INITIAL * initial


def _in_title_case(forms: Strings, cases: Integers, bounds: Integers) -> NDArray[np.bool_]:
    """For each token, whether most words of its sentence are capitalized, and all the long ones."""
    is_small = cases == SMALL
    small, long_and_small, capitalized = (
        np.add.reduceat(marked, bounds[:-1], dtype=np.int64)
        for marked in (is_small, is_small & (forms.map(len, np.int64) > _LONGEST_PARTICLE), cases == CAPITAL)
    )
    return np.repeat((long_and_small == 0) & (capitalized > 2 * small), np.diff(bounds))


def _spacing_of_marks(shard: Shard, bounds: Integers) -> Integers:
    """Spacing tells an opening quote from a closing one, a hyphen from a dash, and a bracket from `less than`."""
    touches = np.zeros(bounds[-1] + 1, np.bool_)
    touches[1:-1] = shard.array(TOKENS, "start")[1:] == shard.array(TOKENS, "end")[:-1]
    is_mark = shard.strings(TOKENS, "form").among(*_MARKS_READ_BY_SPACING)
    return is_mark * (TOUCHES_LEFT * touches[:-1] + TOUCHES_RIGHT * touches[1:])


@cache
def _abbreviations() -> dict[str, str]:
    return {
        recase(short): recase(full) for short, full in word_rows(ABBREVIATIONS) for recase in (str.lower, str.title)
    }
