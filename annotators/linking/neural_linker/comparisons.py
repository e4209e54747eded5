"""Keys that the network compares between two mentions: equal keys mean one head, one speaker, one rule's link."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import SENTENCES
from ....pipeline.layers.layer import Array
from ...common.anaphora.binding import co_arguments
from ...common.anaphora.scene import Scene
from ..common.candidates import RULE_LAYERS, Candidates
from .features import lemma

RULE_KEYS = ("entity", "name_chain", "speaker_entity", "veto", *RULE_LAYERS)
KEYS = (
    *("row", "start", "end", "sentence", "paragraph", "lemma", "minimal", "core", "whole", "family", "voice"),
    *("hearer", "speaker", "governor", "governing", "co_argument", "namesake", *RULE_KEYS),
)
"""A negative key matches nothing."""
WORDS = 6
"""After `KEYS` come so many of the mention's content words."""

FIRST_LOOK = (
    *((name, name) for name in ("lemma", "core", "family", "entity", "name_chain", "voice")),
    ("namesake", "row"),
    ("speaker_entity", "entity"),
)
"""The pairs of an anaphor's key and an antecedent's key that are compared for every candidate."""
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
    """Each list has an item for each mention."""

    antecedents: dict[str, list[int]]
    rules: dict[str, list[str | None]]
    vetoes: list[int]


def rule_links(candidates: Candidates) -> RuleLinks:
    count = len(candidates)
    antecedents, vetoes = {layer: [-1] * count for layer in RULE_LAYERS}, [-1] * count
    rules = {layer: ["" if layer in candidates.layers else None] * count for layer in RULE_LAYERS}
    for link in candidates.links:
        if link.verdict == "veto":
            vetoes[link.anaphor] = link.antecedent
        elif link.joins and link.layer in RULE_LAYERS:
            antecedents[link.layer][link.anaphor], rules[link.layer][link.anaphor] = link.antecedent, link.rule
    return RuleLinks(antecedents, rules, vetoes)


def mention_keys(candidates: Candidates, lemmas: list[str], linked: RuleLinks) -> Array:
    scene = candidates.scene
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
        "whole": texts((each.start, each.end) for each in mentions),
        "family": _numbered(scene.pronouns[row].family if row in scene.pronouns else row for row in rows),
        "voice": [quote.voice + 1 if quote else 0 for quote in quotes],
        "hearer": [quote.hearer + 1 if quote and quote.hearer >= 0 else -1 for quote in quotes],
        "speaker": speakers,
        "governor": governors,
        "governing": list(map(scene.index.headed_by, governors)),
        "co_argument": [min(co_arguments(scene, row), default=-1) if row in scene.pronouns else -1 for row in rows],
        "namesake": _previous(heads),
        "entity": candidates.rule_chains,
        "name_chain": candidates.namesakes,
        "speaker_entity": [candidates.rule_chains[row] if row >= 0 else -1 for row in speakers],
        "veto": linked.vetoes,
        **linked.antecedents,
    }
    return np.hstack([np.array([columns[name] for name in KEYS], np.int32).T, _content_words(scene)])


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
