"""The entities of an article, and of a whole run."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from ..engine.on_demand import shard_with_layer, steps_for, with_layer
from ..layers import TOKENS, Shard
from ..layers.answers import REFERENTS, Identity, Profile, ReferentFinder
from ..layers.layer import Array
from ..results import ArticleResult
from ..saved_run import SavedRun


class _Row(NamedTuple):
    name: str
    """Its fullest name, or its first description if it has no name."""
    type: str
    """`person`, `corporation` (any organization), `place` or `other`. Without a name, also `date` or `money`."""
    aliases: list[str]
    """Its other names in the text, the commonest first."""
    mentions: int
    """The number of its mentions, pronouns included."""
    documents: list[str]
    """The `doc` of each article that mentions it."""


class Entity(_Row):
    """A person, organization, place or other thing that is mentioned."""

    _parts: list[tuple[str, Array, int, int]]
    """An article's `doc`, and its rows in a table of spans and chains."""

    @classmethod
    def of(cls, name: str, type: str, names: Counter[str], parts: list[tuple[str, Array, int, int]]) -> "Entity":
        spellings = {name.casefold().rstrip("."): name, "": ""}
        for each, _ in names.most_common():
            spellings.setdefault(each.casefold().rstrip("."), each)
        aliases = list(spellings.values())[2:]
        mentions = sum(end - first for _, _, first, end in parts)
        entity = cls(name, type, aliases, mentions, list(dict.fromkeys(part[0] for part in parts)))
        entity._parts = parts
        return entity

    @cached_property
    def spans(self) -> dict[str, list[tuple[int, int]]]:
        """For each `doc`, the start and end of each mention in that article's `text`."""
        return {doc: sorted((start, end) for start, end, _ in rows) for doc, rows in self._rows().items()}

    @cached_property
    def chains(self) -> dict[str, list[int]]:
        """For each `doc`, the places in that article's `chains` of the entity's own. A name used once has none."""
        return {doc: sorted({chain for _, _, chain in rows} - {-1}) for doc, rows in self._rows().items()}

    def _rows(self) -> dict[str, list[list[int]]]:
        rows: dict[str, list[list[int]]] = {}
        for doc, table, first, end in self._parts:
            rows.setdefault(doc, []).extend(table[first:end].tolist())
        return rows


def article_entities(result: ArticleResult) -> list[Entity]:
    """In order of appearance."""
    article = with_layer(result, REFERENTS.name)
    rows = article.rows(REFERENTS) if article else []
    entities = []
    for _, group in groupby(rows, lambda row: row.entity):
        own = list(group)
        table = np.array([(*result.span(row.start, row.end)[1:], row.chain) for row in own])
        names = Counter(row.alias for row in own)
        entities.append(Entity.of(own[0].name, own[0].type, names, [(result.doc, table, 0, len(own))]))
    return entities


def run_entities(run: SavedRun) -> list[Entity]:
    """The named ones, the most mentioned first."""
    parts: dict[Profile, list[tuple[str, Array, int, int]]] = {}
    finder = None
    for record in run.shard_records():
        steps = steps_for(REFERENTS.name, record["layers"], unnamed=False)
        shard = run.load_shard(record, {name for step in steps for name in step.inputs})
        finder = steps[-1].annotator
        for profile, part in _profiles(shard_with_layer(shard, REFERENTS.name, unnamed=False), record["docs"]):
            parts.setdefault(profile, []).append(part)
    if not isinstance(finder, ReferentFinder):
        return []
    merged: dict[Identity, list[Profile]] = {}
    for profile, identity in finder.identify({profile: len(own) for profile, own in parts.items()}).items():
        merged.setdefault(identity, []).append(profile)
    place = {doc: number for number, doc in enumerate(run.docs)}
    entities = []
    for identity, profiles in merged.items():
        names = Counter[str]()
        for profile in profiles:
            names.update(dict.fromkeys(profile.aliases, len(parts[profile])))
        own = sorted((part for profile in profiles for part in parts[profile]), key=lambda part: place[part[0]])
        entities.append(Entity.of(identity.name, identity.type, names, own))
    return sorted(entities, key=lambda entity: (-entity.mentions, entity.name, entity.type))


def _profiles(shard: Shard, docs: list[str]) -> Iterator[tuple[Profile, tuple[str, Array, int, int]]]:
    layer = shard[REFERENTS]
    columns: dict[str, Any] = layer.columns
    offsets: dict[str, Any] = shard[TOKENS].columns
    starts, ends = offsets["start"][shard.array(REFERENTS, "start")], offsets["end"][shard.array(REFERENTS, "end") - 1]
    table, articles = np.stack([starts, ends, columns["chain"]], axis=1), layer.article_of_rows()
    firsts = np.flatnonzero(np.diff(articles, prepend=-1) | np.diff(columns["entity"], prepend=-1))
    aliases = columns["alias"].tolist()
    described = (columns[name][firsts].tolist() for name in ("name", "type", "traits"))
    bounds = firsts.tolist(), [*firsts[1:].tolist(), len(layer)]
    for article, first, end, name, type, traits in zip(articles[firsts].tolist(), *bounds, *described, strict=False):
        used = tuple(sorted({*aliases[first:end]} - {""}))
        yield Profile(name, type, used, traits), (docs[article], table, first, end)


def called(entities: list[Entity], name: str) -> list[Entity]:
    """Those that have this name or alias, whatever its case and accents, or else the only one whose name holds it."""
    wanted = _letters(name)
    found = [each for each in entities if wanted in map(_letters, (each.name, *each.aliases))]
    return found or (fuller if len(fuller := _fuller(entities, name)) == 1 else [])


def similar_names(entities: list[Entity], name: str) -> list[str]:
    """Up to three: the names that have all these words, or else those spelled nearly so."""
    fuller = (each.name for each in _fuller(entities, name))
    same_initial = (each.name for each in entities if each.name[:1].lower() == name[:1].lower())
    return list(dict.fromkeys(fuller))[:3] or get_close_matches(name, set(same_initial), 3)


def _fuller(entities: list[Entity], name: str) -> list[Entity]:
    words = set(_words(name))
    return [each for each in entities if words and words <= set(_words(each.name))]


def _letters(name: str) -> str:
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFD", name.strip().casefold()))
    return re.findall(r"\w+", re.sub(r"^the\s", "", unaccented))
