"""What the layout shows and no punctuation does: headlines, datelines, footnote marks and the lines of a table."""

import re

import numpy as np

from ....pipeline.layers import ArticleText
from ....pipeline.layers.text import Zone
from ...common.columns import Integers
from ...common.hashing import code_points
from ..common.spaced_words import SpacedWords
from ..common.word_cases import NEVER, word_cases, word_hashes

_DASHES = frozenset({"_", "-", "--", "—", "–"})
_DATELINE_WORDS = 12
_DATELINE = re.compile(
    r"""(?: (?: [A-Z][A-Z.'-]+ ,? \s+ ){1,4}                        # NAIROBI,
          | (?: [A-Z][\w.'-]+ ,? \s+ ){1,4} (?= \( [A-Z] \w+ \) \s+ [-_—–]+ \s+ ["“A-Z] )  # Nairobi (AP) - The
        )
        (?: \( [^()]{1,30} \) , \s+ )?                              # (KENYA),
        (?: (?: [A-Z][a-z.][\w.]* ,? \s+ | \d+ ,? \s+ ){0,5}        # Kenya, March 14
          | (?: [A-Z\d][\w.]* ,? \s+ ){0,5} (?= \( | \[ )           # 26 MAY 90
        )
        (?: [(\[] [^()\[\]]{1,80} [)\]] \s+ )?                      # (AP)
        (?: -- | [-_—–] ) (?: \s+ \[ [^\]]{1,80} \] )* (?! \S )     # -- [TEXT]
    """,
    re.VERBOSE,
)
_LONGEST_HEADLINE = 160
_NO_HEADLINE = re.compile(r"""\d:\d\d|(?:[?!,;:…_—–-]|(?<!\b[A-Z])\.)["'”’)\]]*$""")
_COLUMN_GAP = re.compile(r"[^\s.?!:\"'](?:\s{3}|\s?\t)\s*\S")
_RUNS_ON = re.compile(r"(?:[,;&]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|than|the|to|vs|with))$", re.IGNORECASE)
_FIGURE = re.compile(r"(?<!\S)\S{0,4}\d")
_USUAL_WIDTH = 50
_FOOTNOTE = re.compile(r"\d\d?")
_OFTEN_OPENS = 2


def paragraph_zones(article: ArticleText) -> list[Zone]:
    """Where the file marks no zones, a short first paragraph that is not punctuated as a sentence is the headline."""
    zones = [paragraph.zone for paragraph in article.paragraphs]
    if len(zones) > 1 and set(zones) == {"body"} and not article.speakers:
        start, end, _ = article.paragraphs[0]
        if end - start <= _LONGEST_HEADLINE and not _NO_HEADLINE.search(article.text[start:end]):
            zones[0] = "headline"
    return zones


def datelines(text: str, spaced: SpacedWords, first_words: Integers) -> list[tuple[int, int]]:
    """The first and last word of each dateline, among the paragraphs that start at `first_words`."""
    dashes = np.cumsum(spaced.words.among(*_DASHES))
    near_dash = first_words[dashes.take(first_words + _DATELINE_WORDS, mode="clip") > dashes[first_words]]
    found = []
    for first in near_dash.tolist():
        if match := _DATELINE.match(text, spaced.starts[first]):
            last = int(np.searchsorted(spaced.ends, match.end()))
            story = last + 1 + np.flatnonzero(spaced.stretch[last + 1 : last + 4] == spaced.stretch[first])
            following = text[spaced.starts[story[0]] : spaced.ends[story[-1]]] if len(story) else ""
            if spaced.stretch[last] == spaced.stretch[first] and _opens_story(match[0], following):
                found.append((first, last))
    return found


def _opens_story(dateline: str, following: str) -> bool:
    """`IBM -- the computer maker -- said` has no dateline. In capitals, only a date or a source shows one."""
    if following[:1].islower():
        return False
    return not following.isupper() or any(each in "([" or each.isdigit() for each in dateline)


def footnote_marks(spaced: SpacedWords, ends: Integers) -> Integers:
    """Of these sentence ends, those that a footnote mark follows, as in `rights. 4 The`: it belongs to them."""
    ends = ends[ends + 2 < len(spaced.starts)]
    ends = ends[spaced.stretch[ends] == spaced.stretch[ends + 2]]
    values, codes, lexicon = spaced.words.values, spaced.words.codes, word_cases()
    ends = ends[np.array([_FOOTNOTE.fullmatch(values[code]) is not None for code in codes[ends + 1].tolist()], bool)]
    following = [values[code].rstrip(",") for code in codes[ends + 2].tolist()]
    entries = lexicon.rows(word_hashes(following))
    is_opener = (lexicon.habit[entries] <= NEVER + 1) & (lexicon.opener[entries] >= _OFTEN_OPENS)
    return ends[is_opener & np.array([word.istitle() for word in following], bool)]


def table_line_ends(text: str, spaced: SpacedWords) -> list[int]:
    """The last word of each line that a table, and not the right margin, has ended."""
    points = code_points(text)
    line = np.searchsorted(np.flatnonzero(points == ord("\n")), spaced.starts)
    firsts = np.flatnonzero(np.diff(line + spaced.stretch, prepend=-1))
    lasts = np.append(firsts, len(line))[1:] - 1
    starts, ends, paragraph = spaced.starts[firsts], spaced.ends[lasts], spaced.stretch[firsts]
    widest = np.full(len(line) and paragraph[-1] + 1, _USUAL_WIDTH)
    np.maximum.at(widest, paragraph, ends - starts)
    # A wrapped line would have taken the next word if it had room to spare.
    with_next_word = (ends - starts)[:-1] + (spaced.ends[firsts] - starts)[1:]
    has_room = with_next_word < 0.8 * widest[paragraph[:-1]]
    starts_small = (points[starts] >= ord("a")) & (points[starts] <= ord("z"))
    ends_in_figure = (points[ends - 1] >= ord("0")) & (points[ends - 1] <= ord("9"))
    is_spread = np.add.reduceat(np.append(spaced.starts[1:] - spaced.ends[:-1] > 1, False), firsts) > 1
    possible = (paragraph[:-1] == paragraph[1:]) & ~starts_small[1:] & (has_room | (ends_in_figure | is_spread)[:-1])
    return [
        int(lasts[row])
        for row in np.flatnonzero(possible).tolist()
        if _table_parts(text[starts[row] : ends[row]], text[starts[row + 1] : ends[row + 1]], has_room[row])
    ]


def _table_parts(line: str, below: str, has_room: bool) -> bool:
    if _RUNS_ON.search(line[-6:]):
        return False
    if has_room:
        return _is_row(line) or _is_row(below)
    return _is_row(line, figures=0.3) and _is_row(below, figures=0.3)


def _is_row(line: str, figures: float = 0.25) -> bool:
    """Whether a line has a gap between columns, or this share of figures among its words."""
    return _COLUMN_GAP.search(line) is not None or len(_FIGURE.findall(line)) >= figures * len(line.split())
