"""Builds the lexicon of letter case, and trains the model that restores case. It reads the lists of `name_lists`."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.common.vocabulary import gazetteers
from ...annotators.common.vocabulary.word_cases import WORD_CASES, Listed
from ...annotators.common.vocabulary.word_lists import word_map, word_set
from ...annotators.tokens.case_counts import Dictionary, compile_cases, count_spellings, opener_shares
from ...annotators.tokens.case_model import MODEL
from ...annotators.tokens.training import train_case_model
from .. import resource
from .corpora.files import archive_files
from .corpora.treebanks import ewt, gum, masc
from .examples.prose import news_stories, news_words, ordinary_prose, treebank_words

NEWSWIRE_SPELLINGS = resource("lexicons/newswire_spellings.txt")


def build() -> None:
    treebanks = [*gum("train"), *ewt("train"), *masc("train")]
    documents = list(map(ordinary_prose, [*map(treebank_words, treebanks), *map(news_words, news_stories("train"))]))
    dictionary = _dictionary()
    save_arrays(WORD_CASES, **vars(compile_cases(count_spellings(documents), opener_shares(documents), dictionary)))
    train_case_model(documents, dictionary).save(MODEL)


def _dictionary() -> Dictionary:
    dictionary = Dictionary(certain={word.lower(): word for word in word_set(NEWSWIRE_SPELLINGS)})
    _add_wordnet(dictionary)
    lists: dict[Listed, Iterable[str]] = {
        Listed.FIRST_NAME: word_map(gazetteers.FIRST_NAMES),
        Listed.SURNAME: word_set(gazetteers.SURNAMES),
        Listed.PLACE: gazetteers.places(),
        Listed.PROPER: gazetteers.nationalities(),
        Listed.TITLE: word_map(gazetteers.TITLES),
        Listed.DESIGNATOR: gazetteers.designators(),
    }
    for flag, names in lists.items():
        for name in names:
            for entry in _entries(name.split()):
                dictionary.listed[entry] |= flag.value
    return dictionary


def _entries(words: list[str]) -> list[str]:
    """A name of several words is listed as its pairs."""
    return [" ".join(pair) for pair in pairwise(words)] or words


def _add_wordnet(dictionary: Dictionary) -> None:
    files = archive_files("lexicons/wordnet-3.0/wordnet.tar.xz", "*")
    for part in ("noun", "verb", "adj", "adv"):
        flags = (Listed.COMMON | Listed.VERB if part == "verb" else Listed.COMMON).value
        for line in files[f"{part}.exc"].decode().splitlines():
            dictionary.listed[line.split()[0]] |= flags
        for lemma in _lemmas(files[f"data.{part}"].decode()):
            if lemma.isalpha() and lemma.islower():
                for form in _inflections(lemma, part):
                    dictionary.listed[form] |= flags
            for entry in _entries(lemma.split("_")):
                if all(word[:1].isupper() for word in entry.split()):
                    dictionary.listed[entry.lower()] |= Listed.PROPER.value
                    dictionary.spellings.setdefault(entry.lower(), entry)


def _lemmas(data: str) -> Iterator[str]:
    for line in data.splitlines():
        if not line.startswith(" "):
            fields = line.split()
            yield from (lemma.partition("(")[0] for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2])


def _inflections(lemma: str, part: str) -> list[str]:
    """The regular forms. WordNet lists the irregular ones."""
    if part not in ("noun", "verb"):
        return [lemma]
    stem = lemma[:-1] + "i" if lemma[-1] == "y" and lemma[-2:-1] not in "aeiou" else lemma
    plural = stem + ("es" if stem != lemma or lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    verb_forms = [stem.removesuffix("e") + "ed", lemma.removesuffix("e") + "ing"]
    return [lemma, plural, *(verb_forms if part == "verb" else [])]


if __name__ == "__main__":
    build()
