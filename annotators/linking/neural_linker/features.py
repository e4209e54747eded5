"""What the other layers say of each word and mention, as rows of the network's table of features."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np

from ....pipeline.layers import SENTENCES
from ....pipeline.layers.layer import Array
from ...common.anaphora.scene import Scene
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary.nouns import noun_class, singular
from ..common.candidates import RULE_LAYERS

FEATURE_ROWS = 8192
"""Features are hashed, so that a new tag or rule upstream needs no new table. Row 0 stands for a feature withheld."""
WORD_FEATURES = ("tag", "relation", "shape", "name", "quote", "opens", "governor")
MENTION_FEATURES = ("kind", "determiner", "role", "length", "class", "repeats", "place", "pleonastic", *RULE_LAYERS)
WEIGHTS = tuple(name for name in AGREEMENT.columns if name != "source")


@lru_cache(1 << 14)
def feature(name: str, value: object) -> int:
    return 0 if value is None else 1 + crc32(f"{name}={value}".encode(errors="replace")) % (FEATURE_ROWS - 1)


def word_features(scene: Scene) -> Array:
    syntax = scene.syntax
    columns = (
        syntax.tags,
        syntax.relations,
        map(_shape, syntax.forms),
        _names(scene),
        _quotes(scene),
        _openings(scene),
        (_distance(head - token) if head >= 0 else 0 for token, head in enumerate(syntax.heads)),
    )
    return _table(WORD_FEATURES, columns)


def mention_features(scene: Scene, lemmas: list[str], rules: Iterable[list[str | None]]) -> Array:
    """`rules` holds, for each of `RULE_LAYERS`, the rule that links each mention; None where the layer is absent."""
    mentions = scene.mentions
    columns = (
        (f"{each.kind} {each.modifier}" for each in mentions),
        (each.determiner for each in mentions),
        (each.role for each in mentions),
        ((each.end - each.start).bit_length() for each in mentions),
        (noun_class(lemma) if each.kind == "nominal" else "" for each, lemma in zip(mentions, lemmas, strict=True)),
        _repeats(lemmas),
        (min(sentence, 8).bit_length() for sentence in scene.sentences),
        (head in scene.pleonastic for head in scene.heads),
        *rules,
    )
    return _table(MENTION_FEATURES, columns)


def agreement_weights(scene: Scene) -> Array:
    return np.array([scene.article.column(AGREEMENT, name) for name in WEIGHTS], np.float32).T


@lru_cache(1 << 16)
def lemma(form: str) -> str:
    return singular(form)


def _table(names: tuple[str, ...], columns: Iterable[Iterable[object]]) -> Array:
    rows = [[feature(name, value) for value in column] for name, column in zip(names, columns, strict=True)]
    return np.array(rows, np.int32).T


def _shape(form: str) -> str:
    """An encoder may be blind to letter case."""
    return "lower" if not form[0].isupper() else "upper" if form.isupper() else "title"


def _distance(words: int) -> int:
    return min(abs(words), 16).bit_length() * (1 if words > 0 else -1)


def _names(scene: Scene) -> list[str]:
    labels = [""] * len(scene.syntax)
    for name in scene.article.rows(ENTITIES) if ENTITIES in scene.article else ():
        labels[name.title_start : name.start] = ["title"] * (name.start - name.title_start)
        labels[name.start : name.end] = [f"first {name.type}"] + [name.type] * (name.end - name.start - 1)
    return labels


def _quotes(scene: Scene) -> list[str]:
    labels = [""] * len(scene.syntax)
    for quote in scene.quotes:
        labels[quote.start : quote.end] = [quote.kind] * (quote.end - quote.start)
    for speaker in scene.attributions - {-1}:
        labels[speaker] = "speaker"
    return labels


def _openings(scene: Scene) -> Iterable[str]:
    paragraphs, last = scene.article.column(SENTENCES, "paragraph"), -1
    for sentence in scene.syntax.sentences:
        if sentence == last:
            yield "nothing"
        else:
            yield "sentence" if last >= 0 and paragraphs[last] == paragraphs[sentence] else "paragraph"
        last = sentence


def _repeats(lemmas: list[str]) -> Iterable[str]:
    """How often each mention's head comes before it and after it."""
    before, total = Counter[str](), Counter(lemmas)
    for each in lemmas:
        yield f"{min(before[each], 4).bit_length()} {min(total[each] - before[each] - 1, 4).bit_length()}"
        before[each] += 1
