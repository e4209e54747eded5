"""Articles from a program's own values: a text, the turns of a dialogue, or sentences of tokens."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..errors import UsageError
from ..layers.marked import MarkedDocument, Word
from ..layers.text import ArticleText
from .extracted import Extracted, noting_absent_mentions, spoken_article, tokenized_article
from .naming import naming
from .plain import plain_article


def keyed_articles(texts: Any) -> Iterator[tuple[Any, ArticleText]]:
    """A mapping or a pandas Series has its own keys. Other texts count from "1"."""
    if isinstance(texts, str | bytes):
        raise UsageError("one-text", "`resolve_all` takes many texts.", "Call `resolve` for one.")
    if hasattr(texts, "columns"):
        raise UsageError("not-text", "`resolve_all` takes texts, not a table.", 'Give one column, as table["text"].')
    keyed = texts.items() if hasattr(texts, "items") else ((str(number), text) for number, text in enumerate(texts, 1))
    return ((key, text_article(text, f"Row {key!r}")) for key, text in keyed)


def text_article(text: object, place: str) -> ArticleText:
    is_missing = text is None or type(text).__name__ in ("float", "float64", "NAType")
    advice = "Drop the missing texts, or make them empty." if is_missing else "For files, call `run`."
    if isinstance(text, list | tuple) or hasattr(text, "items"):
        advice = "For many texts, call `resolve_all`. `resolve` also takes `turns=` and `sentences=`."
    with naming(place):
        return plain_article(_string(text, place, advice))


def dialogue_article(turns: Iterable[Any]) -> ArticleText:
    advice = "Give each turn as (speaker, text), with None for an unknown speaker."
    pairs = []
    for number, turn in enumerate(turns, 1):
        if isinstance(turn, str | Mapping) or not isinstance(turn, Iterable) or len(pair := tuple(turn)) != 2:
            raise UsageError("bad-turn", f"Turn {number} is no pair of a speaker and a text.", advice)
        speaker = "" if pair[0] is None or pair[0] != pair[0] else " ".join(str(pair[0]).split())
        pairs.append((speaker, _string(pair[1], f"Turn {number}", advice)))
    return spoken_article(pairs)


def token_article(sentences: Iterable[Iterable[str]]) -> ArticleText:
    """Its text has a space between two tokens."""
    advice = 'Give each sentence as a list of words, such as ["She", "left", "."].'
    words: list[Word] = []
    forms, bounds, position = [], [], 0
    for number, sentence in enumerate(sentences, 1):
        if isinstance(sentence, str) or not isinstance(sentence, Iterable):
            raise UsageError("bad-sentence", f"Sentence {number} is no list of words.", advice)
        first = len(words)
        for place, form in enumerate(sentence, 1):
            if not _string(form, f"Sentence {number}, word {place}", advice).strip():
                raise UsageError("bad-sentence", f"Sentence {number}, word {place} is blank.", "Leave it out.")
            words.append(Word(position, position + len(form), number, form))
            forms.append(form)
            position += len(form) + 1
        bounds += [(first, len(words))] * (len(words) > first)
    document = MarkedDocument("", " ".join(forms), [], words=words, sentences=bounds)
    return noting_absent_mentions([Extracted("", tokenized_article(document))])[0].text


def _string(value: object, place: str, advice: str) -> str:
    if not isinstance(value, str):
        raise UsageError("not-text", f"{place}: A text must be a str, not {type(value).__name__}.", advice)
    return value
