"""Whether a text is in some other language than English. A table or a list of names is in none."""

import re

from ..layers.text import ArticleText

# Common in English, and no common word of another language in Latin letters.
_COMMON = (
    "the and that with for it he she his him they their them we our you your this these those from by of at be been "
    "are were have had not but or which who what when would can could said says its about after there than then "
    "into up out how if more just like get all my"
)
_SHARED = "a an in is was to on as her has no so i me do will"
_ENGLISH, _PERHAPS_ENGLISH = frozenset(_COMMON.split()), frozenset(_SHARED.split())
_LETTERS = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPTS = re.compile(r"[^\W\d\x00-\u02ff\u1e00-\u1eff]")
_SAMPLE = 600
_FEWEST_WORDS = 10
_MOST_NUMBERS = 0.1


def seems_foreign(article: ArticleText) -> bool:
    sample = ""
    for start, end, _ in article.paragraphs:
        sample += f"{article.text[start : min(end, start + _SAMPLE)]} "
        if len(sample) > _SAMPLE:
            break
    if sample.count(" the ") > 1 and sample.isascii():
        return False
    words = _LETTERS.findall(sample)
    if len(_OTHER_SCRIPTS.findall(sample)) > max(sum(map(len, words)) // 2, _FEWEST_WORDS):
        return True
    own = {word for word in words if word.islower()} - _PERHAPS_ENGLISH
    numbers = sum(word[0].isdigit() for word in sample.split())
    has_prose = len(own) >= _FEWEST_WORDS and numbers < _MOST_NUMBERS * len(words)
    return has_prose and 15 * len(_ENGLISH.intersection(map(str.lower, words))) < len(own)
