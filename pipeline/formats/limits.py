"""How much input is too much. Each limit lies well above real use, and past one comes a quick refusal."""

import re
from itertools import islice

from ..errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_ARTICLE_CHARACTERS = 20_000_000
MAX_ARTICLE_WORDS = 1_000_000
MAX_DEPTH = 1_000

_WORD = re.compile(r"\S+")
_SPLIT_ARTICLE = "Split it into shorter articles, such as chapters."


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        problem = f"The file holds more than the limit of {MAX_FILE_BYTES // 2**20} MiB, once unpacked."
        raise InputError("file-too-large", problem, "Split it into smaller files.")


def check_characters(source: str) -> None:
    if len(source) > MAX_ARTICLE_CHARACTERS:
        problem = f"The article is longer than the limit of {MAX_ARTICLE_CHARACTERS:,} characters."
        raise InputError("article-too-long", problem, _SPLIT_ARTICLE)


def check_words(text: str) -> None:
    if len(text) > 2 * MAX_ARTICLE_WORDS:
        check_word_count(sum(1 for _ in islice(_WORD.finditer(text), MAX_ARTICLE_WORDS + 1)))


def check_word_count(words: int) -> None:
    if words > MAX_ARTICLE_WORDS:
        problem = f"The article is longer than the limit of {MAX_ARTICLE_WORDS:,} words."
        raise InputError("article-too-long", problem, _SPLIT_ARTICLE)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        problem = f"Tags are nested deeper than the limit of {MAX_DEPTH:,}."
        raise InputError("nested-too-deep", problem, "Flatten the markup.")
