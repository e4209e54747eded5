"""Rewrites headlines and all-capital text in the case of ordinary prose."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ....pipeline.layers import Strings
from ...common.columns import Integers
from ..common.word_cases import CAPITALIZED, LOWER, NEVER, UNSEEN, UPPER, Listed, word_cases, word_hashes
from .case_evidence import Logits, Witnesses, company_logits, month_logits
from .case_model import case_logits
from .doubtful_case import Lettering, after_stops, in_capitals, in_title_case
from .table import TokenTable, with_forms

_ENDING = re.compile(r"'(?:S|D|M|LL|RE|VE)|N'T|\d[\d,]*(?:ST|ND|RD|TH|S)")
_CODE = re.compile(r"[\d&@/$]|^\W")
_NAME_PREFIX = re.compile(r"(Mc|O'|D'|L')(\w)(?=\w\w)")
_BENEFIT_OF_DOUBT = 2.0
_AS_IN_IPOD = 0b10
_UNKNOWN_IS_NAME = 1.0
_LOWER_IN_ZONE = {"headline": 1.0, "dateline": -4.0}


def restore_case(tokens: TokenTable, zones: Strings) -> TokenTable:
    lettering = Lettering(tokens)
    capitals = in_capitals(tokens, lettering, zones)
    title_case = in_title_case(tokens, lettering, zones)
    after_stop = after_stops(tokens, lettering) & ~title_case
    doubtful = capitals | title_case | after_stop
    rows = np.flatnonzero(doubtful)
    if not len(rows):
        return tokens
    written, lexicon = tokens.forms[rows].canonical(), word_cases()
    entries = lexicon.rows(word_hashes(written.values))[written.codes]
    witnesses = Witnesses(tokens, lettering, doubtful, rows)
    logits = _weigh(tokens, witnesses, entries, zones)
    logits[~capitals[rows], UPPER] = -np.inf
    # "U.S. Trade Representative" is a name, though "U.S. And Japanese" is not.
    starts_name = lettering.precedes_capital[rows] & (lexicon.habit[entries] != NEVER)
    logits[after_stop[rows], LOWER] -= _BENEFIT_OF_DOUBT
    logits[after_stop[rows] & starts_name, LOWER] = -np.inf
    choices = (logits.argmax(axis=1), lettering.is_first[rows], lexicon.capitals[entries])
    forms = map(_respell, written.tolist(), witnesses.spellings(), *(choice.tolist() for choice in choices))
    return replace(tokens, forms=with_forms(tokens.forms, rows, Strings.of(forms)))


def _weigh(tokens: TokenTable, witnesses: Witnesses, entries: Integers, zones: Strings) -> Logits:
    """The model's logits and the article's evidence, for doubtful words with these rows in the lexicon."""
    rows, lexicon = witnesses.rows, word_cases()
    is_common = lexicon.listed[entries] & Listed.COMMON.value > 0
    logits = case_logits(_without_prefixes(tokens.forms), tokens.sentence, rows)
    logits = witnesses.pooled(logits, ~is_common & (lexicon.habit[entries] == UNSEEN))
    # Headlines drop small words, which makes their nouns and verbs look like names. Datelines are made of names.
    logits[:, LOWER] += is_common * zones[tokens.sentence[rows]].map(lambda zone: _LOWER_IN_ZONE.get(zone, 0), float)
    logits[entries == 0, LOWER] -= _UNKNOWN_IS_NAME
    logits += company_logits(tokens, rows) + month_logits(tokens, rows)
    return logits + witnesses.logits() + witnesses.acronym_logits()


def _without_prefixes(forms: Strings) -> Strings:
    """`ANTI-CASTRO` takes its case from `CASTRO`."""
    return Strings(forms.codes, [form.rpartition("-")[2] or form if "-" in form else form for form in forms.values])


@lru_cache(maxsize=1 << 15)
def _respell(form: str, in_article: str, case: int, is_first: bool, usual_capitals: int) -> str:
    if _ENDING.fullmatch(form):
        return form.lower()
    if _CODE.search(form) or (len(form) == 1 and form != "A"):
        return form
    prefix, hyphen, stem = form.rpartition("-")
    if case == LOWER and (stem.isupper() or stem[1:].islower() or prefix):
        stem = stem.lower()
    elif stem.isupper() and (case == CAPITALIZED or usual_capitals % 4 == _AS_IN_IPOD):
        stem = in_article.rpartition("-")[2] or _capitalized(stem, 0 if prefix else usual_capitals)
    spelt = prefix.lower() + hyphen + stem
    return spelt[0].upper() + spelt[1:] if is_first else spelt


def _capitalized(word: str, usual_capitals: int) -> str:
    usual = "".join(letter if usual_capitals >> place & 1 else letter.lower() for place, letter in enumerate(word))
    if usual_capitals and not usual.isupper():
        return usual
    if word.count(".") > 1:
        return word
    return _NAME_PREFIX.sub(lambda match: match[1] + match[2].upper(), word.capitalize())
