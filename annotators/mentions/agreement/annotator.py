"""Weighs every mention by its head word, then revisits the few that need more."""

from pathlib import Path

import numpy as np

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.entities import ENTITIES
from ...common.schemas.mentions import MENTIONS
from ...common.schemas.tags import POS
from ...common.vocabulary.nouns import singular
from .groups import weigh_coordinations, weigh_parts
from .overrides import override
from .people import Use, person_weights
from .table import Table
from .word_list import read_word_list
from .words import head_weights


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
            override(table, read_word_list(self.words))
        weigh_parts(table)
        weigh_coordinations(table)
        return table.layer()


def _weigh_people(table: Table) -> None:
    shard, words = table.shard, table.words
    is_person = shard.strings(ENTITIES, "type").among("person")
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
    is_plural = table.tags.among("VBP") | table.forms.among("were")
    is_outermost = table.ends > np.maximum.accumulate(np.append(0, table.ends))[:-1]
    for (row,) in table.rows(table.followed_by(is_plural, table.ends) & is_outermost):
        weights = table[row]
        if 0 < weights.plural < weights.singular and weights.organization:
            table[row] = weights._replace(singular=0.5, plural=1.0)
