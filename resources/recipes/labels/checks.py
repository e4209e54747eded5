"""Checks on the labels: how far two readings agree, and where a model is sure that one is wrong."""

from collections.abc import Iterator, Sequence

from ....pipeline.api import resolve_all
from ....pipeline.layers.marked import from_clusters
from ....pipeline.scoring.api import score
from .record import Offsets
from .store import Record, text_of

_SURE, _CONTEXT = 0.97, 70


def agreement(first: Sequence[Record], second: Sequence[Record]) -> tuple[int, float]:
    """How many texts both have, and the CoNLL score of one reading of them against the other."""
    firsts = {record["doc"]: record for record in first}
    pairs = [(firsts[record["doc"]], record) for record in second if record["doc"] in firsts]
    sides = (
        [from_clusters(pair[1]["doc"], text_of(pair[0]), pair[side]["clusters"]) for pair in pairs] for side in (0, 1)
    )
    return len(pairs), score(*sides)["conll"].f1


def doubts(records: Sequence[Record], pipeline: str) -> Iterator[str]:
    """Each sure link that the labels lack, where its mention is in another chain or is a pronoun in none."""
    texts = list(map(text_of, records))
    for record, text, article in zip(
        records, texts, resolve_all(texts, pipeline=pipeline, scheme="ontonotes"), strict=True
    ):
        chain_of = {(start, end): chain for chain, spans in enumerate(record["clusters"]) for start, end in spans}
        for mention in article.mentions:
            link = article.link_of(mention)
            if link and (link.probability or 0) >= _SURE:
                own, other = (mention.start, mention.end), (link.antecedent.start, link.antecedent.end)
                is_judged = other in chain_of and (own in chain_of or mention.kind == "pronoun")
                if is_judged and chain_of.get(own) != chain_of[other]:
                    yield f"{record['doc']}: {_in_context(text, other)} <- {_in_context(text, own)}"


def _in_context(text: str, span: Offsets) -> str:
    start, end = span
    return " ".join(f"{text[max(start - _CONTEXT, 0) : start]}«{text[start:end]}»{text[end : end + _CONTEXT]}".split())
