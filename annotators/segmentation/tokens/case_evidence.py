"""What an article itself says of the case of its doubtful words, as logits to add to the model's."""

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Flags, Integers, changes, is_among, rolled
from ..common.word_cases import CAPITALIZED, LOWER, NAME, UPPER, Listed, word_cases, word_hashes
from .doubtful_case import Lettering
from .table import TokenTable

Logits = NDArray[np.float64]

_RESTARTS = frozenset({'"', ":", "--"})
_NAME_ENDINGS = frozenset({"inc", "corp", "co", "ltd", "lp", "llc", "plc", "ag", "nv", "bancorp"})
_BEFORE_NAME_ENDING = (5.0, 3.0, 1.5)
_WORDLIKE_MONTHS = frozenset({"MAY", "MARCH", "May", "March"})
_LONGEST_ACRONYM = 6
_DECISIVE = 20.0
_SPELT_OUT = 3.0
_AFTER_COMPANY = 3.0


class Witnesses:
    """The places where an article writes one of its doubtful words freely, in the case that is its own."""

    def __init__(self, tokens: TokenTable, lettering: Lettering, doubtful: Flags, rows: Integers) -> None:
        self.tokens, self.rows = tokens, rows
        words = tokens.forms.respelled(str.lower)
        self.word = words.codes.astype(np.int64)
        self.key = tokens.article * len(words.values) + self.word
        self.case = np.where(lettering.is_lower, LOWER, CAPITALIZED)
        self.case[lettering.is_upper & (lettering.length > 1)] = UPPER
        self.plain = np.flatnonzero(~doubtful & lettering.is_word & is_among(self.word, self.word[rows]))
        restarts = lettering.is_first | rolled(tokens.forms.among(*_RESTARTS), 1)
        self.free = self.plain[(~restarts | lettering.precedes_capital | (self.case != CAPITALIZED))[self.plain]]

    def logits(self) -> Logits:
        """A word counts for more where it has the same neighbour."""
        same_sentence = np.diff(self.tokens.sentence, prepend=-1, append=-1) == 0
        logits = 1.3 * _log_counts(self._votes(self.key, self.free))
        for step in (-1, 1):
            pairs = self.key * (self.word.max() + 1) + rolled(self.word, step)
            has_neighbour = same_sentence[:-1] if step == 1 else same_sentence[1:]
            votes = self._votes(pairs, self.free[has_neighbour[self.free]])
            logits += _log_counts(votes) * has_neighbour[self.rows, None]
        # The first word of a sentence still shows whether it is an acronym.
        anywhere = self._votes(self.key, self.plain)
        logits[:, UPPER] += _DECISIVE * ((anywhere[:, UPPER] > 0) * 1.0 - anywhere[:, :UPPER].any(axis=1))
        return logits

    def pooled(self, logits: Logits, chosen: Flags) -> Logits:
        """The logits, with the chosen words given their mean over the article, so that each has one case."""
        _, groups, sizes = np.unique(self.key[self.rows], return_inverse=True, return_counts=True)
        means = np.column_stack([np.bincount(groups, column) / sizes for column in logits.T])
        return np.where(chosen[:, None], means[groups], logits)

    def spellings(self) -> list[str]:
        """For each doubtful word, the article's spelling of it with a first capital; empty for none."""
        capitalized = self.plain[self.case[self.plain] == CAPITALIZED]
        known = dict(zip(self.key[capitalized].tolist(), self.tokens.forms[capitalized].tolist(), strict=True))
        return [known.get(key, "") for key in self.key[self.rows].tolist()]

    def acronym_logits(self) -> Logits:
        """A short word alone in brackets is a ticker or an acronym. Unless common, it is one everywhere."""
        tokens, rows, lexicon = self.tokens, self.rows, word_cases()
        logits = np.zeros((len(rows), 3))
        same_sentence = ~changes(tokens.sentence)
        opens = rolled(tokens.forms.among("(", "[", "<"), 1) & same_sentence
        closes = rolled(tokens.forms.among(")", "]", ">") & same_sentence, -1)
        bracketed = np.flatnonzero(opens[rows] & closes[rows])
        entries = lexicon.rows(word_hashes(tokens.forms[rows[bracketed]].tolist()))
        everywhere = []
        for index, entry in zip(bracketed.tolist(), entries.tolist(), strict=True):
            row = rows[index]
            bracket, form = tokens.form(row - 1, row), tokens.form(row, row)
            is_common = lexicon.listed[entry] & Listed.COMMON.value and lexicon.support[entry] >= 4
            is_word = is_common or lexicon.listed[entry] & NAME.value or len(form) > _LONGEST_ACRONYM
            is_speaker = bracket == "[" and tokens.form(row - 2, row) in ("", "]")
            if (
                form.isupper()
                and not is_speaker
                and (bracket == "<" or not is_word or (bracket == "(" and len(form) <= 3))
            ):
                logits[index, UPPER] = 3 * _DECISIVE
                everywhere += [self.key[row]] * (bracket != "<" and not is_word)
                if bracket != "<":
                    # The words before it are likely to spell it out.
                    named = slice(max(index - len(form), 0), index)
                    logits[named, LOWER] -= _SPELT_OUT * (tokens.sentence[rows[named]] == tokens.sentence[row])
        logits[is_among(self.key[rows], everywhere), UPPER] += _DECISIVE
        return logits

    def _votes(self, keys: Integers, witnesses: Integers) -> Integers:
        """For each doubtful word, how many witnesses with its key have each case."""
        distinct, codes = np.unique(keys[self.rows], return_inverse=True)
        places = np.searchsorted(distinct, keys[witnesses]) % len(distinct)
        cells = (places * 3 + self.case[witnesses])[distinct[places] == keys[witnesses]]
        return np.bincount(cells, minlength=3 * len(distinct)).reshape(-1, 3)[codes]


def _log_counts(votes: Integers) -> Logits:
    return np.log(votes + 0.05)


def month_logits(tokens: TokenTable, rows: Integers) -> Logits:
    """Beside a number, `MAY` and `MARCH` are months."""
    logits = np.zeros((len(rows), 3))
    for index in np.flatnonzero(tokens.forms[rows].among(*_WORDLIKE_MONTHS)).tolist():
        row = rows[index]
        before, after = tokens.form(row - 1, row), tokens.form(row + 1, row)
        logits[index, CAPITALIZED] = _DECISIVE * ((before.isdigit() and len(before) <= 2) or after[:1].isdigit())
    return logits


def company_logits(tokens: TokenTable, rows: Integers) -> Logits:
    """The words before `Inc` or `Corp` lean to a name, and the word after it or a ticker does not.

    The training corpora have too few companies to teach this.
    """
    logits = np.zeros((len(rows), 3))
    is_ending = tokens.forms.map(lambda form: form.lower().rstrip(".") in _NAME_ENDINGS, bool)
    for distance, weight in enumerate(_BEFORE_NAME_ENDING, 1):
        ahead = np.minimum(rows + distance, len(is_ending) - 1)
        logits[:, LOWER] -= weight * (is_ending[ahead] & (tokens.sentence[ahead] == tokens.sentence[rows]))
    follows = rolled(is_ending | tokens.forms.among(">"), 1) & (~changes(tokens.sentence))
    logits[:, LOWER] += _AFTER_COMPANY * (follows & ~is_ending)[rows]
    return logits
