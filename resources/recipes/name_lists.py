"""Compiles the lists of first names, surnames, nicknames, places, their countries and word senses."""

import csv
import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ...annotators.answers.referents.countries import COUNTRIES, COUNTRY_WORDS
from ...annotators.common.vocabulary import gazetteers
from ...annotators.common.vocabulary.word_lists import lookup_form, word_map, word_set
from ...pipeline.shipped import resource
from .corpora.files import archive_files, data_path
from .corpora.wordnet import lexicographer_files, sense_index, wordnet

BIRTH_YEARS = range(1910, 2011)
MIN_BIRTHS = 600
SURNAMES = 15_000
MAX_RARE_WORD = 13
NAME_SENSES = {"Person", "Location", "Group", "Object", "person", "group", "location"}
MIN_CITY = 50_000
MIN_WELL_KNOWN_CITY = 200_000
TIMES = {"january", "april", "may", "june", "august", "sunday", "tuesday", "easter", "summer", "autumn", "dawn"}
LICENCES = {
    "kantrowitz-names/README": "kantrowitz-names.txt",
    "nicknames/License.txt": "nicknames.txt",
    "wordnet-3.0/LICENSE": "wordnet.txt",
    "geonames/LICENCE-NOTE.txt": "geonames.txt",
}


def build() -> None:
    places = _places(MIN_CITY)
    _write(gazetteers.PLACES, "Place, kind. From GeoNames (CC BY 4.0) and regions.txt.", places.items())
    _write(COUNTRIES, "Place, its country. From GeoNames (CC BY 4.0) and place_aliases.txt.", _countries().items())
    _write(
        gazetteers.FIRST_NAMES,
        "First name, share female, bearers in a million, what else it names (place, time or -).\n"
        "# From the US Social Security Administration, the 1990 US census, and Mark Kantrowitz with Bill Ross.",
        _first_names(_places(MIN_WELL_KNOWN_CITY)),
    )
    surnames = list(_census("dist.all.last"))[:SURNAMES]
    _write(gazetteers.SURNAMES, "The commonest surnames of the 1990 US census.", ([name] for name in surnames))
    _write(
        gazetteers.NICKNAMES, "First name, its nicknames. From carltonnorthern/nicknames (Apache 2.0).", _nicknames()
    )
    _write(gazetteers.WORD_SENSES, "Word, the class of its commonest sense. From WordNet 3.0.", _senses().items())
    for source, name in LICENCES.items():
        shutil.copyfile(data_path(f"corpora/lexicons/{source}"), resource(f"lexicons/licences/{name}"))


def _write(path: Path, header: str, rows: Iterable[Iterable[Any]]) -> None:
    lines = sorted("\t".join(map(str, row)) for row in rows)
    path.write_text("\n".join([f"# {header}", *lines, ""]), encoding="utf-8")


def _lines(name: str) -> list[str]:
    return data_path(f"corpora/lexicons/{name}").read_text(encoding="utf-8").lower().splitlines()


def _census(name: str) -> dict[str, float]:
    """Each name's share of people, the commonest first."""
    content = archive_files("lexicons/census-1990-names/dist.tar.xz", name)[name].decode().lower()
    return {row[0]: float(row[1]) / 100 for row in map(str.split, content.splitlines())}


def _births() -> dict[str, Counter[str]]:
    files = archive_files("lexicons/ssa-names/yob.tar.xz", "yob*.txt")
    births: dict[str, Counter[str]] = {"f": Counter(), "m": Counter()}
    for year in BIRTH_YEARS:
        for name, sex, count in csv.reader(files[f"yob{year}.txt"].decode().lower().splitlines()):
            births[sex][name] += int(count)
    return births


def _first_names(places: dict[str, str]) -> Iterator[tuple[str, str, str, str]]:
    births = _births()
    total = births["f"].total() + births["m"].total()
    names = {name for name, count in (births["f"] + births["m"]).items() if count >= MIN_BIRTHS}
    bearers: dict[str, defaultdict[str, float]] = {}
    for sex, word in (("f", "female"), ("m", "male")):
        # Births and the census weigh alike. Kantrowitz gives no counts, and decides only where they are silent.
        census = _census(f"dist.{word}.first")
        listed = {name.strip() for name in _lines(f"kantrowitz-names/{word}.txt")}
        bearers[sex] = defaultdict(float, {name: count / total / 2 for name, count in births[sex].items()})
        for name in sorted(listed | set(census)):
            bearers[sex][name] += census.get(name, 0) / 4 + 1e-7
        names |= listed | set(census)
    for name in filter(str.isalpha, names):
        both = bearers["f"][name] + bearers["m"][name]
        also = "time" if name in TIMES else "place" if name in places else "-"
        yield name, f"{round(bearers['f'][name] / both, 2):g}", f"{round(both * 1e6, 1):g}", also


def _nicknames() -> Iterator[tuple[str, str]]:
    nicknames = defaultdict(set)
    for name, _, nickname in csv.reader(_lines("nicknames/names.csv")[1:]):
        nicknames[name].add(nickname)
    return ((name, " ".join(sorted(short))) for name, short in nicknames.items())


@cache
def _geonames() -> dict[str, Any]:
    return {name: json.loads(data) for name, data in archive_files("lexicons/geonames/geonames.tar.xz", "*").items()}


def _cities(min_population: int) -> list[dict[str, Any]]:
    """Capitals count whatever their size."""
    capitals = {(country["capital"], code) for code, country in _geonames()["countries.json"].items()}
    return [
        city
        for city in _geonames()["cities15000.json"].values()
        if city["population"] >= min_population or (city["name"], city["countrycode"]) in capitals
    ]


def _place_key(name: str) -> str:
    return lookup_form(name).strip().removeprefix("the ")


def _countries() -> dict[str, str]:
    """Of several cities with one name, the largest counts."""
    files = _geonames()
    names = {code: country["name"].strip().removeprefix("The ") for code, country in files["countries.json"].items()}
    cities = sorted(_cities(MIN_WELL_KNOWN_CITY), key=lambda city: city["population"])
    codes = {city["name"]: city["countrycode"] for city in cities}
    codes |= {state["name"]: "US" for state in files["us_states.json"].values()}
    codes |= {name: code for code, name in names.items()}
    countries = {_place_key(name): names[code] for name, code in codes.items()}
    known = countries | dict(word_map(COUNTRY_WORDS))
    aliases = word_map(gazetteers.PLACE_ALIASES).items()
    return countries | {alias: known[name] for alias, name in aliases if name in known}


def _places(min_population: int) -> dict[str, str]:
    files = _geonames()
    kinds = {city["name"]: "city" for city in _cities(min_population)}
    kinds |= {country["name"]: "country" for country in files["countries.json"].values()}
    kinds |= {state["name"]: "state" for state in files["us_states.json"].values()}
    places = {_place_key(name): kind for name, kind in kinds.items()}
    places |= dict.fromkeys(word_set(gazetteers.REGIONS), "region")
    aliases = {alias: places.get(name, "country") for alias, name in word_map(gazetteers.PLACE_ALIASES).items()}
    return dict.fromkeys(word_map(gazetteers.PLACE_ALIASES).values(), "country") | aliases | places


def _senses() -> dict[str, str]:
    """A noun's lexicographer file, capitalized where the sense is a name; for another word, its part of speech."""
    ranked = defaultdict(list)
    for key, offset, rank, count in sense_index():
        word, _, address = key.partition("%")
        part_of_speech, _, topic = lexicographer_files()[int(address.split(":")[1])].partition(".")
        if word.isalpha() and (count or len(word) <= MAX_RARE_WORD):
            sense = part_of_speech
            if part_of_speech == "noun":
                spellings = wordnet().synset_from_pos_and_offset("n", offset).lemma_names()
                is_name = word not in spellings and word != "n"  # as in `rock 'n' roll`
                sense = topic.title() if is_name else topic.lower()
            ranked[word].append((-count, rank, part_of_speech != "noun", sense))
    best = {word: min(senses) for word, senses in ranked.items()}
    return {
        word: sense
        for word, (count, *_, sense) in best.items()
        if count or len(ranked[word]) > 1 or sense in NAME_SENSES
    }


if __name__ == "__main__":
    build()
