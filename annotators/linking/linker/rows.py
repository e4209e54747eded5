"""Writes the decisions as rows of the `linker` layer."""

import numpy as np

from ....pipeline.layers import Layer, Shard, Strings
from ...common.learning.ranking import Array
from ...common.schemas.linker import LINKER
from .decoding import LINKED
from .evidence import heaviest_features
from .model import Model
from .pairs import Pairs

_OWN_RULE = "learned"
_TRUSTED = "the rule is trusted"


def link_layer(
    shard: Shard, pairs: Pairs, model: Model, rows: Array, verdicts: Strings, probabilities: Array, is_trusted: Array
) -> Layer:
    """A link is named after the rule that proposed it too, if one did, and a lost candidate after the reason."""
    is_link = verdicts.map(LINKED.__eq__, bool)
    rules, evidence = np.array(verdicts.tolist(), object), np.full(len(rows), "", object)
    rules[is_link] = _OWN_RULE
    agreed = is_link & pairs.proposed()[rows]
    rules[agreed] = [pairs.rule_names[code] for code in pairs.between.rule[rows[agreed]].tolist()]
    evidence[is_link & is_trusted] = _TRUSTED
    evidence[is_link & ~is_trusted] = heaviest_features(pairs, model, rows[is_link & ~is_trusted])
    anaphors, antecedents = pairs.options.own[rows], pairs.options.other[rows]
    return shard.layer(
        LINKER,
        start=pairs.mentions.start[anaphors],
        end=pairs.mentions.end[anaphors],
        antecedent_start=pairs.mentions.start[antecedents],
        antecedent_end=pairs.mentions.end[antecedents],
        rule=rules.tolist(),
        verdict=Strings(is_link.astype(np.int32), ["lost", "link"]),
        evidence=evidence.tolist(),
        probability=probabilities,
    )
