"""Fits the weights of `plurals` to the project's labels. It reads the default pipeline's chains."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction.text import CountVectorizer

from ...annotators.answers.plurals import MODEL, Choices
from ...pipeline.annotated import AnnotatedArticle
from ...pipeline.api import resolve_all
from ...pipeline.engine.on_demand import with_layer
from .labels.record import Offsets, split_of
from .labels.store import Record, load, text_of

_PENALTY = 0.3


def labelled(split: Literal["train", "dev"], pipeline: str = "default") -> list[tuple[Record, AnnotatedArticle]]:
    records = [each for each in load() if split_of(each["doc"]) == split]
    return list(zip(records, resolve_all(map(text_of, records), pipeline=pipeline), strict=True))


def chains_of(record: Record) -> dict[Offsets, list[Offsets]]:
    chains = ([(start, end) for start, end in chain] for chain in record["clusters"])
    return {span: chain for chain in chains for span in chain}


def parties_of(record: Record) -> dict[Offsets, list[list[Offsets]]]:
    """For each plural mention and its repeats, all the mentions of each party."""
    chains, found = chains_of(record), {}
    for plural in record["plurals"]:
        mentions, *parties = (chains.get((start, end), [(start, end)]) for start, end in plural)
        found.update(dict.fromkeys(mentions, parties))
    return found


def are_the_parties(heads: list[int], parties: list[list[Offsets]]) -> bool:
    """Whether each party has a mention around one of these offsets, and no offset is left over."""
    return len(heads) == len(parties) == 2 and any(
        all(any(start <= head < end for start, end in party) for head, party in zip(order, parties, strict=True))
        for order in (heads, heads[::-1])
    )


def _examples(record: Record, result: AnnotatedArticle) -> Iterator[list[tuple[list[str], bool]]]:
    article, truth = with_layer(result, "plurals"), parties_of(record)
    assert article
    choices, chains = Choices(article), chains_of(record)
    mentions = choices.scene.mentions
    for row, options in choices:
        parties = truth.get(span := result.span(*mentions[row].span)[1:])
        heads = [
            [result.span(mentions[each].head, mentions[each].end).start for each in one.parties] for one in options
        ]
        # Where the key has a list for antecedent, its conjuncts are as right as the list.
        lists = [[each] for each in chains.get(span, ()) if " and " in result.text[slice(*each)]]
        rights = [
            are_the_parties(each, parties)
            if parties
            else not each or any(are_the_parties(each, [one, one]) for one in lists)
            for each in heads
        ]
        if any(rights):
            yield [(option.features, is_right) for option, is_right in zip(options, rights, strict=True)]


def fit(articles: list[tuple[Record, AnnotatedArticle]]) -> None:
    examples = [each for record, article in articles for each in _examples(record, article)]
    counter = CountVectorizer(analyzer=list, min_df=3)
    features = counter.fit_transform(each for options in examples for each, _ in options)
    is_right = np.array([each for options in examples for _, each in options])
    groups = np.repeat(np.arange(len(examples)), [len(options) for options in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(features @ weights)
        every, right = np.bincount(groups, odds), np.bincount(groups, odds * is_right)
        gradient = features.T @ (odds / every[groups] - odds * is_right / right[groups]) + _PENALTY * weights
        return np.log(every / right).sum() + _PENALTY * weights @ weights / 2, gradient

    weights = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    lines = (f"{name}\t{weight:.2f}\n" for name, weight in zip(counter.get_feature_names_out(), weights, strict=True))
    MODEL.write_text("# A weight for each feature, fitted by resources/recipes/plurals.py.\n" + "".join(lines), "utf-8")


def build() -> None:
    fit(labelled("train"))


if __name__ == "__main__":
    build()
