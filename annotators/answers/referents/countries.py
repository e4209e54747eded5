"""Which names are those of bodies that many countries have, and which country's an article means."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ....pipeline.layers import SENTENCES, TOKENS, Article
from ....pipeline.shipped import resource
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import Spelling, is_distinctive
from ...common.vocabulary.word_lists import lookup_form, plain_form, word_map

COUNTRIES = resource("lexicons/countries.txt")
COUNTRY_WORDS = resource("lexicons/country_words.txt")
NATIONAL_BODIES = resource("lexicons/national_bodies.txt")
_LONGEST_PLACE = 4
_UNCOUNTED = frozenset({"national", "central", "federal", "state", "of", "and", "for"})
_OFTEN = 3
"""The mentions that a second country needs before a body of the kind `home` may be its own."""
_MOSTLY = 2 / 3


class NationalBody(NamedTuple):
    name: str
    """Without its country."""
    country: str
    """Empty unless the name has it."""
    travels: bool
    """Whether stories from other countries use the name without saying whose it is."""


class _Place(NamedTuple):
    start: int
    end: int
    country: str
    is_nation: bool
    """Whether it is the country or its adjective, and no town or state."""


@cache
def _countries() -> Mapping[str, str]:
    return {**word_map(COUNTRIES), **word_map(COUNTRY_WORDS)}


@lru_cache(maxsize=1 << 12)
def _word(form: str) -> str:
    return lookup_form(plain_form(form))


def _is_nation(key: str) -> bool:
    return key in word_map(COUNTRY_WORDS) or (key in _countries() and gazetteers.places().get(key) == "country")


def _leading_place(words: Sequence[str]) -> tuple[int, str]:
    """The length and key of the longest place or nationality that these words begin with."""
    for size in range(min(len(words), _LONGEST_PLACE), 0, -1):
        if (key := " ".join(words[:size])) in _countries() or key in gazetteers.nationalities():
            return size, key
    return 0, ""


@cache
def _heads() -> frozenset[str]:
    return frozenset({"dept", *(name.partition(" of ")[0].split()[-1] for name in word_map(NATIONAL_BODIES))})


def may_be_national(name: str) -> bool:
    """A quick test, which spares most names their spelling."""
    return not _heads().isdisjoint(lookup_form(name).split())


@lru_cache(maxsize=1 << 12)
def national_body(name: Spelling) -> NationalBody | None:
    """For `Finance Ministry`, `French Finance Ministry` and `Central Bank of Peru`, but not for `World Bank`."""
    words, country = name.words, ""
    if _heads().isdisjoint(words):
        return None
    size, key = _leading_place(words)
    before, _, after = " ".join(words).rpartition(" of ")
    if _is_nation(key):
        words, country = words[size:], _countries()[key]
    elif before and _is_nation(after):
        words, country = tuple(before.split()), _countries()[after]
    reach = _reach(words) if words and not name.ending else ""
    return NationalBody(" ".join(words), country, reach == "abroad") if reach else None


def _reach(words: Sequence[str]) -> str:
    """`home` or `abroad`, and empty for a name that countries do not share."""
    bodies = word_map(NATIONAL_BODIES)
    if entry := bodies.get(" ".join(words)):
        kind, _, reach = entry.partition("\t")
        return reach if kind in ("whole", "alone") else ""
    kind, _, reach = bodies.get(words[words.index("of") - 1] if "of" in words else words[-1], "").partition("\t")
    counted = [word for word in words if word not in _UNCOUNTED]
    fits = kind == "long" or (kind in ("short", "alone") and len(counted) <= 2)
    is_wider = words[0] in ("world", "international") or not gazetteers.nationalities().isdisjoint(words)
    return reach if fits and not is_wider and not is_distinctive(counted) else ""


class ArticleCountries:
    """The countries that an article names, itself or by their people, towns and states."""

    def __init__(self, article: Article) -> None:
        forms = article.column(TOKENS, "form")
        self.article, self.forms = article, forms
        types = {token: name.type for name in article.rows(ENTITIES) for token in range(name.start, name.end)}
        self.places: list[_Place] = []
        end = 0
        for start, form in enumerate(forms):
            if start >= end and form[0].isupper() and types.get(start) != "person":
                size, key = _leading_place(list(map(_word, forms[start : start + _LONGEST_PLACE])))
                end = start + size
                if _is_nation(key) or (key in _countries() and types.get(start) == "place"):
                    self.places.append(_Place(start, end, _countries()[key], _is_nation(key)))
        self.nations = {
            token: place.country for place in self.places if place.is_nation for token in range(place.start, place.end)
        }

    def owner(self, mentions: Iterable[tuple[int, int, int]]) -> str:
        """The country that these mentions most often show. Each is its start, and the span of its name or head."""
        shown = Counter(self._owner(*mention) for mention in mentions)
        return next((country for country, _ in shown.most_common() if country), "")

    def _owner(self, first: int, start: int, end: int) -> str:
        """A name in no chain has no mention around it, so `Peru's ruling` is looked for too."""
        before = range(start - 1, max(start - 3, 0), -1)
        possessors = [token - 1 for token in before if _word(self.forms[token]) == "'s"]
        after = [end + 1] if _word("".join(self.forms[end : end + 1])) == "of" else []
        tokens = (*range(start, min(first, start - 1) - 1, -1), *possessors, *after)
        return next((self.nations[token] for token in tokens if token in self.nations), "")

    def setting(self, body: NationalBody) -> list[str]:
        """The dateline's country or else the commonest, and then the others whose body may be meant.

        An empty first entry says that none is likely unless other articles show that it has such a body.
        """
        zones, sentences = self.article.column(SENTENCES, "zone"), self.article.column(TOKENS, "sentence")
        dateline = [place.country for place in self.places if zones[sentences[place.start]] == "dateline"]
        counts = Counter(place.country for place in self.places)
        if not counts:
            return []
        # The last place is the surest, as in `Paris, Texas`.
        first = dateline[-1] if dateline else counts.most_common(1)[0][0]
        others = [country for country, _ in counts.most_common() if country != first]
        if not body.travels:
            return [first, *(country for country in others if counts[country] >= max(_OFTEN, counts[first]))]
        if not dateline and counts.total() == 1:
            return []  # a passing mention does not say where a story is set
        return [first, *others] if counts[first] >= _MOSTLY * counts.total() else ["", first, *others]
