"""How much input is too much. Each limit lies well above real use, and past one comes a quick refusal."""

import re
from itertools import islice

from ..errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_ARTICLE_CHARACTERS = 20_000_000
MAX_ARTICLE_WORDS = 1_000_000
MAX_DEPTH = 1_000
MAX_RATIO = 200
"""Prose packs to no less than a tenth."""
MAX_PACKINGS = 6
UNPACKS_TOO_FAR = "unpacks-too-far"

_WORD = re.compile(r"\S+")
_SPLIT_ARTICLE = "Split it into shorter articles, such as chapters."


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        problem = f"The file holds more than the limit of {MAX_FILE_BYTES // 2**20} MiB, once unpacked."
        raise InputError("file-too-large", problem, "Split it into smaller files, or save it as JSON Lines.")


def check_unpacking(unpacked: int, packed: int) -> None:
    if unpacked > max(MAX_FILE_BYTES, MAX_RATIO * packed):
        problem = f"It unpacks to over {MAX_FILE_BYTES // 2**20} MiB and over the limit of {MAX_RATIO} times its size."
        raise InputError(UNPACKS_TOO_FAR, problem, "If you trust it, unpack it first.")


def check_packing_depth(depth: int) -> None:
    if depth > MAX_PACKINGS:
        problem = f"It is packed over and over, past the limit of {MAX_PACKINGS} times."
        raise InputError(UNPACKS_TOO_FAR, problem, "If you trust it, unpack it first.")


def check_characters(source: str) -> None:
    check_length(len(source))


def check_length(characters: int) -> None:
    if characters > MAX_ARTICLE_CHARACTERS:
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
        raise too_deep()


def too_deep() -> InputError:
    problem = f"Tags are nested deeper than the limit of {MAX_DEPTH:,}."
    return InputError("nested-too-deep", problem, "Flatten the markup.")
