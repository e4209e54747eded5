"""Numbers that the network compares between two mentions: equal numbers mean one head, one speaker, one rule's link."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import SENTENCES, links
from ....pipeline.layers.layer import Array
from ....pipeline.partition import Partition
from ...common.anaphora.binding import co_arguments
from ...common.anaphora.scene import Scene
from .traits import RULE_LAYERS, lemma

RULE_SCHEMAS = tuple(map(links, RULE_LAYERS))
RULE_MARKS = ("entity", "name_chain", "speaker_entity", "veto", *RULE_LAYERS)
MARKS = (
    *("row", "start", "end", "sentence", "paragraph", "lemma", "minimal", "core", "whole", "family", "voice"),
    *("hearer", "speaker", "governor", "governing", "co_argument", "namesake", *RULE_MARKS),
)
"""A negative mark matches nothing."""
WORDS = 6
"""After `MARKS` come so many of the mention's content words."""

FIRST_LOOK = (
    *((name, name) for name in ("lemma", "core", "family", "entity", "name_chain", "voice")),
    ("namesake", "row"),
    ("speaker_entity", "entity"),
)
"""The pairs of an anaphor's mark and an antecedent's mark that are compared for every candidate."""
_POINTERS = ("speaker", "governing", "co_argument", "veto", *RULE_LAYERS)
CLOSE_LOOK = (
    *FIRST_LOOK,
    *((name, name) for name in ("start", "end", "minimal", "whole", "paragraph", "governor", "speaker_entity")),
    *((name, "row") for name in _POINTERS),
    *(("row", name) for name in _POINTERS),
    ("hearer", "voice"),
    ("voice", "hearer"),
    ("entity", "speaker_entity"),
)
"""Those that are compared for the best candidates."""

_CONTENT_TAGS = ("NN", "JJ", "CD", "VB", "FW", "PR")
_MOST_WORDS = 40


class RuleLinks(NamedTuple):
    """Each list has an item for each mention; the nested ones have a list for each of `RULE_LAYERS`."""

    antecedents: list[list[int]]
    rules: list[list[str | None]]
    vetoes: list[int]
    entities: list[int]
    name_chains: list[int]


def rule_links(scene: Scene) -> RuleLinks:
    rows = range(len(scene.mentions))
    antecedents = [[-1 for _ in rows] for _ in RULE_SCHEMAS]
    rules = [["" if schema in scene.article else None for _ in rows] for schema in RULE_SCHEMAS]
    vetoes, entities, names = [-1 for _ in rows], Partition(), Partition()
    for layer, schema in enumerate(RULE_SCHEMAS):
        for link in scene.article.rows(schema) if schema in scene.article else ():
            one, other = scene.index.row(*link[:2]), scene.index.row(*link[2:4])
            if min(one, other) < 0 or link.verdict == "lost":
                continue
            if link.verdict == "veto":
                vetoes[one] = other
                continue
            antecedents[layer][one], rules[layer][one] = other, link.rule
            entities.join(one, other)
            if schema.name == "names":
                names.join(one, other)
    return RuleLinks(antecedents, rules, vetoes, list(map(entities.find, rows)), list(map(names.find, rows)))


def mention_marks(scene: Scene, lemmas: list[str], linked: RuleLinks) -> Array:
    mentions, syntax, rows = scene.mentions, scene.syntax, range(len(scene.mentions))
    paragraphs = scene.article.column(SENTENCES, "paragraph")
    quotes = list(map(scene.quote_around, rows))
    speakers = [scene.speakers.get(quote.voice, -1) if quote else -1 for quote in quotes]
    governors = [syntax.heads[head] for head in scene.heads]
    heads = _numbered(lemmas)

    def texts(spans: Iterable[tuple[int, int]]) -> list[int]:
        return _numbered(tuple(syntax.lower[start : min(end, start + _MOST_WORDS)]) for start, end in spans)

    columns = {
        "row": rows,
        "start": [each.start for each in mentions],
        "end": [each.end for each in mentions],
        "sentence": scene.sentences,
        "paragraph": [paragraphs[sentence] for sentence in scene.sentences],
        "lemma": heads,
        "minimal": texts((each.min_start, each.min_end) for each in mentions),
        "core": texts((each.start, max(each.core_end, each.min_end)) for each in mentions),
        "whole": texts(each[:2] for each in mentions),
        "family": _numbered(scene.pronouns[row].family if row in scene.pronouns else row for row in rows),
        "voice": [quote.voice + 1 if quote else 0 for quote in quotes],
        "hearer": [quote.hearer + 1 if quote and quote.hearer >= 0 else -1 for quote in quotes],
        "speaker": speakers,
        "governor": governors,
        "governing": list(map(scene.index.headed_by, governors)),
        "co_argument": [min(co_arguments(scene, row), default=-1) if row in scene.pronouns else -1 for row in rows],
        "namesake": _previous(heads),
        "entity": linked.entities,
        "name_chain": linked.name_chains,
        "speaker_entity": [linked.entities[row] if row >= 0 else -1 for row in speakers],
        "veto": linked.vetoes,
        **dict(zip(RULE_LAYERS, linked.antecedents, strict=True)),
    }
    return np.hstack([np.array([columns[name] for name in MARKS], np.int32).T, _content_words(scene)])


def _content_words(scene: Scene) -> Array:
    """The head first, then the words before it, nearest first, then those after it."""
    syntax = scene.syntax
    numbers = _numbered(map(lemma, syntax.lower))
    is_content = [tag[:2] in _CONTENT_TAGS for tag in syntax.tags]
    table = []
    for each in scene.mentions:
        before = range(each.head - 1, max(each.start, each.head - _MOST_WORDS) - 1, -1)
        after = range(each.head + 1, min(each.end, each.head + _MOST_WORDS))
        words = [numbers[each.head], *(numbers[token] for token in (*before, *after) if is_content[token])]
        table.append((words + [-1] * WORDS)[:WORDS])
    return np.array(table, np.int32)


def _numbered(values: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]


def _previous(values: list[int]) -> list[int]:
    """For each row, the last one before it with the same value."""
    latest: dict[int, int] = {}
    found = []
    for row, value in enumerate(values):
        found.append(latest.get(value, -1))
        latest[value] = row
    return found
