"""The `extra_mentions` annotator."""

import re
from collections.abc import Iterator

import numpy as np

from ...pipeline.layers import TOKENS, Annotator, Article, Layer, Shard
from ...pipeline.layers.layer import Array
from ..common.schemas.discourse import DATES
from ..common.schemas.entities import ENTITIES
from ..common.schemas.linker import EXTRA_MENTIONS, ExtraMention
from ..common.schemas.mentions import GIVEN_COLUMN, MENTIONS
from ..common.schemas.parse import PARSE, SUBJECTS
from ..common.schemas.tags import POS
from ..common.views.syntax import SYNTAX
from ..common.vocabulary.gazetteers import places
from ..common.vocabulary.word_lists import lookup_form

_ARGUMENTS = (*SUBJECTS, "obj", "iobj", "obl", "obl:agent", "nmod", "nmod:poss")
_NEVER_HEADS = ("VB", "WD", "WP", "WR", "EX", "PR", "MD")
_NOT_EVENTS = ("aux", "aux:pass", "amod", "case", "mark", "compound", "fixed")
_AGE = re.compile(r"years? - old\b")
_LONGEST_PHRASE, _LONGEST_NAME = 12, 3


class ExtraMentions(Annotator):
    """Verbs, `there` and `here`, names inside names, and phrases whose head is no noun, such as `the 63-year-old`."""

    writes = EXTRA_MENTIONS
    reads = (*SYNTAX, MENTIONS)
    may_read = (ENTITIES, DATES)

    def annotate(self, shard: Shard) -> Layer:
        if GIVEN_COLUMN in shard[MENTIONS].columns:
            return Layer.from_rows(EXTRA_MENTIONS, [()] * len(shard))
        tags, relations = shard.strings(POS, "tag"), shard.strings(PARSE, "relation")
        is_free = ~_covered(len(tags), shard.array(MENTIONS, "min_start"), shard.array(MENTIONS, "min_end"))
        is_verb = tags.map(lambda tag: tag.startswith("VB"), bool) & ~relations.among(*_NOT_EVENTS)
        is_adverb = shard.strings(TOKENS, "form").among("there", "here", "There", "Here") & tags.among("RB")
        is_head = relations.among(*_ARGUMENTS) & ~tags.map(lambda tag: tag.startswith(_NEVER_HEADS), bool) & ~is_adverb
        is_head &= shard.strings(TOKENS, "form").map(lambda form: form[:1].isalnum(), bool)
        bounds = shard.bounds(TOKENS.name).tolist()
        rows = []
        for article, low, high in zip(shard, bounds, bounds[1:], strict=False):
            verbs, adverbs, heads = (
                np.flatnonzero(each[low:high] & is_free[low:high]).tolist() for each in (is_verb, is_adverb, is_head)
            )
            forms = article.column(TOKENS, "form")
            found = [
                *(ExtraMention(token, token + 1, token, "verb") for token in verbs),
                *(ExtraMention(token, token + 1, token, "adverb", type="place") for token in adverbs),
                *_phrases(article, forms, heads),
                *_parts_of_names(article, forms),
            ]
            taken = set(article.column(MENTIONS, "head"))
            by_span = {(each.start, each.end): each for each in found if each.head not in taken}
            for span in zip(article.column(MENTIONS, "start"), article.column(MENTIONS, "end"), strict=True):
                by_span.pop(span, None)
            rows.append([by_span[span] for span in sorted(by_span)])
        return Layer.from_rows(EXTRA_MENTIONS, rows)


def _covered(size: int, starts: Array, ends: Array) -> Array:
    return np.cumsum(np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1))[:size] > 0


def _phrases(article: Article, forms: list[str], heads: list[int]) -> Iterator[ExtraMention]:
    """Each head with the words before it that hang from it, and the rest of its hyphenated word."""
    if not heads:
        return
    governors, relations = article.column(PARSE, "head"), article.column(PARSE, "relation")
    continues = [*article.column(TOKENS, "continues"), False]
    for head in heads:
        start, end = head, head + 1
        while start > max(head - _LONGEST_PHRASE, 0) and (
            continues[start]
            or (start <= governors[start - 1] <= head and relations[start - 1] not in ("case", "punct"))
        ):
            start -= 1
        while continues[end] and end < head + _LONGEST_PHRASE:
            end += 1
        determiner = {"the": "definite", "a": "indefinite", "an": "indefinite"}.get(forms[start].lower(), "none")
        is_age = _AGE.search(" ".join(forms[start:end]))
        yield ExtraMention(start, end, head, "nominal", determiner, "person" if is_age else "")


def _parts_of_names(article: Article, forms: list[str]) -> Iterator[ExtraMention]:
    """The parts of a name, of its titles or of a date that are a place, or that the article has as a whole too."""
    names = article.rows(ENTITIES) if ENTITIES in article else []
    dates = article.rows(DATES) if DATES in article else []
    wholes = {tuple(forms[name.start : name.end]): name.type for name in names}
    for name in names:
        end = name.start if name.type == "person" else name.end
        for first in range(name.title_start, end if name.end - name.title_start > 1 else 0):
            for last in range(min(first + _LONGEST_NAME, end - (first == name.start)), first, -1):
                words = tuple(forms[first:last])
                is_place = first == name.title_start and lookup_form(" ".join(words)) in places()
                if words[0][0].isupper() and (kind := wholes.get(words, "place" * is_place)):
                    yield ExtraMention(first, last, last - 1, "name", type=kind)
                    break
    alone = {forms[date.start] for date in dates if date.end - date.start == 1}
    for date in dates:
        for token in range(date.start, date.end if date.end - date.start > 1 else 0):
            if forms[token] in alone:
                yield ExtraMention(token, token + 1, token, "date")
