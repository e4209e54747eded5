"""Weighs every mention by its head word, then revisits the few that need more."""

from pathlib import Path

import numpy as np

from ...pipeline.layers import TOKENS, Annotator, Layer, Shard
from ..common.nouns import singular
from ..common.schemas.agreement import AGREEMENT
from ..common.schemas.entities import ENTITIES
from ..common.schemas.mentions import MENTIONS
from ..common.schemas.tags import POS
from .people import Use, person_weights
from .phrases import PARTITIVES, are_roles, coordination_weights, part_weights, roles_weights
from .table import Table
from .weights import NUMBERS, amended
from .word_list import WordList, entry_key, read_word_list
from .words import head_weights

_PLURAL_VERBS = frozenset({"are", "were", "have", "'re"})
_SINGULAR_VERBS = frozenset({"is", "was", "has"})


class WeightedAgreement(Annotator):
    writes = AGREEMENT
    reads = (TOKENS, POS, MENTIONS)
    may_read = (ENTITIES,)

    words: Path | None = None
    """A word list that overrides the shipped lexicons."""

    def check(self) -> None:
        if self.words:
            read_word_list(self.words)

    def annotate(self, shard: Shard) -> Layer:
        table = Table(shard)
        if ENTITIES in shard:
            _weigh_people(table)
        _weigh_shared_heads(table)
        _weigh_plural_subjects(table)
        if self.words:
            _apply(table, read_word_list(self.words))
        _weigh_parts(table)
        _weigh_coordinations(table)
        return table.layer()


def _weigh_people(table: Table) -> None:
    shard, words = table.shard, table.words
    is_person = shard.strings(ENTITIES, "type").map("person".__eq__, bool)
    spans = (shard.array(ENTITIES, column) for column in ("title_start", "start", "end"))
    people = list(table.rows(is_person, shard[ENTITIES].article_of_rows(), *spans))
    full_names = [(article, start, end - 1) for _, article, _, start, end in people if end - start > 1]
    uses: dict[tuple[int, str], Use] = {(article, words[first]): "first" for article, first, _ in full_names}
    uses.update({(article, words[last]): "last" for article, _, last in full_names})
    weights = {
        name: person_weights(tuple(words[first:start]), tuple(words[start:end]), uses.get((article, words[start]), ""))
        for name, article, first, start, end in people
    }
    for row, name in table.rows(np.append(is_person, False)[table.names], table.names):
        table[row] = weights[name]


def _weigh_shared_heads(table: Table) -> None:
    """`meat` in `meat and poultry products` stands for `meat products`."""
    expansions = table.shard.strings(MENTIONS, "expansion")
    for row, code in table.rows(expansions.map(bool, bool) & (table.names < 0), expansions.codes):
        head = expansions.values[code].rpartition(" ")[2].lower()
        table[row] = head_weights("nominal", head, singular(head) != head)


def _weigh_plural_subjects(table: Table) -> None:
    """`Rovers have won`, `the committee are`: a group before a plural verb is plural."""
    before_plural = table.forms.map(_PLURAL_VERBS.__contains__, bool)
    is_inner = np.append(False, np.maximum.accumulate(table.ends)[:-1] >= table.ends[1:])[: len(table.ends)]
    for (row,) in table.rows(np.append(before_plural, False)[table.ends] & ~is_inner):
        weights = table[row]
        if 0 < weights.plural < weights.singular and weights.organization and _follows(table, row) in ("VBP", "VBD"):
            table[row] = weights._replace(singular=0.5, plural=1.0)


def _follows(table: Table, row: int) -> str:
    """The tag after the mention."""
    return table.tags.values[table.tags.codes[table.ends[row]]] if table.ends[row] < len(table.words) else ""


def _apply(table: Table, entries: WordList) -> None:
    """The longest entry wins: the phrase up to its head, or a name's last words, or else a person's first name."""
    keys = [entry_key(form) for form in table.forms.values]
    codes, longest = table.forms.codes.tolist(), max(map(len, entries), default=0)
    is_simple = table.kinds.map("coordination".__ne__, bool)
    for row, start, first, end in table.rows(is_simple, table.starts, table.min_starts, table.min_ends):
        words = [keys[code] for code in codes[max(start, end - longest) : end]]
        phrases = ["".join(words[index:]) for index in range(len(words))]
        if table.kinds.values[table.kinds.codes[row]] == "name":
            is_person = table[row].person == 1
            if is_person and table[row].source == "title":  # `Mrs. Adler` stays a woman, whatever `Adler` may be
                phrases = phrases[: first - start]
            elif is_person:
                phrases.append(keys[codes[first]])
            else:
                phrases = phrases[: max(1, len(words) - (end - first) + 1)] + ["".join(words[first - end : -1])]
        if readings := next((entries[phrase] for phrase in phrases if phrase in entries), None):
            table[row] = amended(table[row], readings, "user")
        elif table[row].singular == 0 and words and (lemma := singular(words[-1])) != words[-1]:
            lemmas = (phrase.removesuffix(words[-1]) + lemma for phrase in phrases)
            if readings := next((entries[phrase] for phrase in lemmas if phrase in entries), None):
                table[row] = amended(table[row], {k: v for k, v in readings.items() if k not in NUMBERS}, "user")


def _weigh_parts(table: Table) -> None:
    is_of = np.append(table.forms.map("of".__eq__, bool), False)
    chosen = is_of[table.heads + 1] & (table.ends > table.heads + 2)
    for row, head in reversed(list(table.rows(chosen, table.heads))):
        word = table.words[head].lower()
        if word in PARTITIVES or (table[row].source == "amount" and table[row].person):
            whole = row + 1 + int(np.searchsorted(table.starts[row + 1 : row + 9], head + 2))
            if whole < len(table.starts) and table.starts[whole] == head + 2 and table[row].source != "user":
                table[row] = part_weights(word, table[row], table[whole])


def _weigh_coordinations(table: Table) -> None:
    chosen = table.kinds.map("coordination".__eq__, bool)
    ends, heads, starts, names = (each.tolist() for each in (table.ends, table.heads, table.starts, table.names))
    determiners, roles = (table.shard.strings(MENTIONS, column).tolist() for column in ("determiner", "role"))
    is_whole, words = chosen.tolist(), table.words
    for row, last in table.rows(chosen, table.min_ends):
        conjuncts: list[int] = []
        for inner in range(row + 1, len(starts)):
            if starts[inner] >= last:
                break
            if not is_whole[inner] and (
                starts[inner] >= ends[conjuncts[-1]] if conjuncts else heads[inner] == heads[row]
            ):
                conjuncts.append(inner)
        parts = [table[each] for each in conjuncts] or [table[row]]
        verb = words[ends[row]] if ends[row] < len(words) else ""
        is_bare = all(names[each] < 0 for each in conjuncts) and all(
            determiners[each] == "none" for each in conjuncts[1:]
        )
        is_one = parts[0].person + parts[0].organization > 0.4 and (
            verb in _SINGULAR_VERBS or roles[row] != "" or words[starts[row]].lower() in ("a", "an")
        )
        nouns = [words[heads[each]].lower() for each in conjuncts]
        if len(parts) > 1 and is_bare and verb not in _PLURAL_VERBS and are_roles(nouns, parts, is_one):
            table[row] = roles_weights(parts)
        else:
            table[row] = coordination_weights(parts, "or" in words[heads[row] : last])
