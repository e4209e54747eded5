"""Running text from the corpora, as space-separated words and as tokens in their ordinary case."""

from collections.abc import Iterator, Sequence

from ....annotators.common.vocabulary.word_lists import plain_form
from ....annotators.segmentation.common.abbreviations import abbreviation_kind
from ....annotators.segmentation.sentences.training import LabelledWord
from ....annotators.segmentation.tokens.case_counts import Prose
from ....annotators.segmentation.tokens.splitting import split_word
from ..corpora.tne import Story
from ..corpora.treebanks import Document, GoldWord

_NO_SPACE_BEFORE = frozenset({".", ",", ":", "''", "-RRB-", "POS", "HYPH"})
_NO_SPACE_AFTER = frozenset({"``", "-LRB-", "$", "HYPH"})


def treebank_words(document: Document) -> Iterator[LabelledWord]:
    for sentence in document.sentences:
        words = sentence.words
        spaces = _penn_spaces(words) if document.genre == "masc" else [word.space_after for word in words]
        texts = "".join(word.form + " " * space for word, space in zip(words, spaces, strict=True)).split()
        for number, text in enumerate(texts, 1):
            # MASC's trees do not mark paragraphs, so any sentence may be the first of one.
            starts_paragraph = number == 1 and (sentence.starts_paragraph or document.genre == "masc")
            yield LabelledWord(text, number == len(texts), starts_paragraph)


def _penn_spaces(words: Sequence[GoldWord]) -> list[bool]:
    """Whether a space follows each word: Penn trees do not record it."""
    return [
        word.tag not in _NO_SPACE_AFTER and not _clings(following)
        for word, following in zip(words, [*words[1:], GoldWord("", "")], strict=True)
    ]


def _clings(word: GoldWord) -> bool:
    is_clitic = word.form.lower() in ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "%")
    return is_clitic or (word.tag in _NO_SPACE_BEFORE and word.form not in ("--", "-"))


def news_words(story: Story) -> Iterator[LabelledWord]:
    """TNE marks no sentences, but its paragraphs end them and its noun phrases do not."""
    text = story["text"]["raw_text"]
    in_phrase = {at for phrase in story["nps"] for at in range(phrase["start_index"], phrase["end_index"])}
    for paragraph in story["text"]["paragraphs"]:
        start = end = paragraph["start_index"]
        words = text[start : paragraph["end_index"]].split()
        for number, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=False)):
            end = text.index(word, end) + len(word)
            yield LabelledWord(word, _ends_sentence(word, following, end in in_phrase), number == 0)


def _ends_sentence(word: str, following: str, in_phrase: bool) -> bool | None:
    if not following:
        return True
    if following[0].islower():
        return False
    if abbreviation_kind(word.lstrip("\"'(“‘[")):
        return False if in_phrase else None
    is_plain_stop = word.rstrip("\"”'’)").endswith(".") and ".." not in word and len(word) > 5
    return True if is_plain_stop and following.lstrip('"“')[:1].isupper() else None


def ordinary_prose(words: Iterator[LabelledWord]) -> Prose:
    """The sentences as tokens, less headings and whatever else is not in ordinary case."""
    sentences: list[list[str]] = [[]]
    for text, ends_sentence, _ in words:
        is_last = ends_sentence or (ends_sentence is None and text[-1] in ".?!" and not abbreviation_kind(text))
        sentences[-1] += [plain_form(text[start:end]) for start, end, _ in split_word(text, is_last)]
        if is_last:
            sentences.append([])
    return [sentence for sentence in sentences if _is_ordinary(sentence)]


def _is_ordinary(sentence: Sequence[str]) -> bool:
    words = [word for word in sentence if word[0].isalpha()]
    if len(words) < 5 or words[0].islower() or "i" in words:
        return False
    return sum(word.islower() and len(word) > 3 for word in words) >= len(words) / 6
