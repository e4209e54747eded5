"""The places where a phrase could start or end, and their traits."""

from typing import Any

import numpy as np

from ....pipeline.layers import TOKENS, Shard, Strings
from ...common.compiled import compiled
from ...common.hashing import hash_words
from ...common.learning.ranking import Array, Options
from ...common.schemas.mentions import MENTIONS
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import POS

START, END = -1, 1
"""The two sides of a phrase, each as the step that leads away from its head."""

_OF_TOKENS = ("word", "tag", "relation", "outer_word", "outer_tag", "inner_word", "inner_tag", "verb", "shape")
_OF_MENTIONS = ("kind", "determiner", "role", "modifier")
_PLACES = ("token", "governor", "sentence", "may_close", "least", "ruled", "core")
TRAITS = (*_OF_TOKENS, *_OF_MENTIONS, *_PLACES)
EDGE_TRAITS = ("beyond", "at_core", "length", "strays", "stray", "stray_word", "cut", "cut_tie", "marks", "unclosed")
_RECORD = np.dtype([(name, np.int32) for name in TRAITS])
_EDGE_RECORD = np.dtype([(name, np.int16) for name in EDGE_TRAITS])

_MOST_EDGES, _REACH, _LONGEST = 10, 12, 50
_COMMA, _VERB, _CONJUNCTION, _OPENER, _CLOSER = 1, 2, 4, 8, 16
_SHAPES = {",": _COMMA, ":": _COMMA, "CC": _CONJUNCTION, "-LRB-": _OPENER, "``": _OPENER}
_SHAPES |= {"-RRB-": _CLOSER, "''": _CLOSER, **dict.fromkeys(("VBD", "VBZ", "VBP", "MD"), _VERB)}
_NEVER_FIRST = frozenset({",", ".", ":", "CC", "HYPH", "POS", "TO", "MD", "-RRB-", "''", "VBZ", "VBD", "VBP", "IN"})
_NEVER_LAST = frozenset({",", ".", ":", "CC", "HYPH", "POS", "TO", "MD", "-LRB-", "``", "DT", "PRP$", "IN", "WDT", "$"})


def edge_options(shard: Shard, side: int) -> Options:
    """The items are the rows of `mentions` and then the tokens. A mention's options are its possible outermost tokens.

    On the `END` side its first option is itself, for being no mention at all.
    """
    tokens = _tokens(shard, side)
    mentions = tokens[shard.array(MENTIONS, "head")]
    for name in _OF_MENTIONS[:-1]:
        mentions[name] = _hashed(shard.strings(MENTIONS, name))
    mentions["modifier"] = shard.array(MENTIONS, "modifier")
    columns = ("min_end", "end", "core_end") if side == END else ("min_start", "start", "start")
    for name, column in zip(("least", "ruled", "core"), columns, strict=True):
        mentions[name] = shard.array(MENTIONS, column) - (side == END)
    rows = np.flatnonzero(shard.strings(MENTIONS, "kind").map("pronoun".__ne__, bool))
    between = np.zeros((len(rows) * (_MOST_EDGES + 2), len(EDGE_TRAITS)), np.int16)
    own, other = _find_edges(mentions, tokens, rows, side, between.view(_EDGE_RECORD)[:, 0])
    items = np.concatenate([each.view(np.int32).reshape(-1, len(TRAITS)) for each in (mentions, tokens)])
    return Options(items, own, other, between[: len(own)])


def _hashed(strings: Strings) -> Array:
    return (hash_words([value.lower() for value in strings.values]) >> 31).astype(np.int32)[strings.codes]


def _tokens(shard: Shard, side: int) -> Array:
    """`outer` is the neighbour on this side, and `inner` the other."""
    tags = shard.strings(POS, "tag")
    tokens = np.zeros(len(tags), _RECORD)
    tokens["word"], tokens["tag"] = _hashed(shard.strings(TOKENS, "form")), _hashed(tags)
    tokens["relation"] = _hashed(shard.strings(PARSE, "relation"))
    tokens["token"], tokens["governor"] = np.arange(len(tokens)), shard.array(PARSE, "head")
    tokens["sentence"] = shard.array(TOKENS, "sentence")
    tokens["verb"] = np.append(tokens["word"], 0)[tokens["governor"]]
    tokens["shape"] = tags.map(lambda tag: _SHAPES.get(tag, 0), np.int32)
    for name, step in (("outer", side), ("inner", -side)):
        neighbours = tokens["token"] + step
        inside = np.append(tokens["sentence"], -1)[neighbours] == tokens["sentence"]
        for column in ("word", "tag"):
            tokens[f"{name}_{column}"] = np.append(tokens[column], 0)[neighbours] * inside
    tokens["may_close"] = ~tags.map((_NEVER_LAST if side == END else _NEVER_FIRST).__contains__, bool)
    if side == END:  # no phrase ends just before a noun of its own compound
        is_noun = tags.map(lambda tag: tag.startswith("NN"), bool)
        leads_on = np.append(is_noun[1:], False) & (tokens["governor"] > tokens["token"]) & (tokens["outer_tag"] != 0)
        tokens["may_close"] &= ~leads_on
    return tokens


@compiled
def _find_edges(mentions: Any, tokens: Any, rows: Array, side: int, between: Any) -> tuple[Array, Array]:
    own, other, size = np.empty(len(between), np.int32), np.empty(len(between), np.int32), 0
    for row in rows:
        mention, first = mentions[row], size
        if side == END:
            own[size], other[size], size = row, row, size + 1
        reach = side * (mention.ruled - mention.least) + (_REACH if side == END else _REACH // 3)
        for steps in range(reach + 1):
            token = mention.least + side * steps
            if not 0 <= token < len(tokens) or (tokens[token].sentence != mention.sentence and token != mention.ruled):
                continue
            is_free = (tokens[token].may_close or not steps) and size - first < _MOST_EDGES and steps < _LONGEST
            if token == mention.ruled or (is_free and not mention.modifier):
                own[size], other[size] = row, len(mentions) + token
                _describe(mention, tokens, token, side, between[size])
                size += 1
    return own[:size], other[:size]


@compiled
def _describe(mention: Any, tokens: Any, token: int, side: int, edge: Any) -> None:
    """A stray is a word that the phrase would take in although it hangs from one outside; a cut is the reverse."""
    low, high = min(mention.token, token), max(mention.token, token)
    edge.beyond = np.sign(side * (token - mention.ruled))
    edge.at_core = (token == mention.core) + 2 * (token == mention.least)
    edge.length = int(2 * np.log2(1 + abs(token - mention.least)))
    for steps in range(1, min(abs(token - mention.least), _LONGEST) + 1):
        inside = tokens[mention.least + side * steps]
        edge.marks |= inside.shape
        edge.unclosed += int(inside.shape == _OPENER) - int(inside.shape == _CLOSER)
        if not min(low, mention.least) <= inside.governor <= max(high, mention.least) and not inside.shape & _COMMA:
            if not edge.strays:
                edge.stray, edge.stray_word = inside.relation, tokens[mention.ruled].outer_word
            edge.strays = min(edge.strays + 1, 3)
    for steps in range(1, _REACH):
        place = token + side * steps
        if 0 <= place < len(tokens) and tokens[place].sentence == mention.sentence and not tokens[place].shape & _COMMA:
            governor = tokens[place].governor
            if governor < 0 or side * (governor - token) <= 0:
                edge.cut = tokens[place].relation
                edge.cut_tie = 1 if governor == mention.token else 2 if low <= governor <= high else 3
                break
