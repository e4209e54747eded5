"""Trains the linker on the corpora, the labels and the teacher's chains. It needs all but the small model."""

from collections.abc import Iterable, Iterator

from ...annotators.linking.common.keys import Key
from ...annotators.linking.linker.annotator import SHIPPED_MODEL, kinds_linked
from ...annotators.linking.linker.training import NEW_FEATURES, Batch, batch_of, train
from .corpora import coreference
from .examples.predicted_layers import predicted_candidates
from .examples.raw_text import blank_keys
from .examples.teaching import taught_keys
from .labels.store import labelled_keys

PASSAGES = ("written-passage", "written-occupation")
Corpus = tuple[list[Key], float]
"""Keys of one scheme, and how much each counts."""


def labelled_corpora() -> Iterator[Corpus]:
    yield coreference.all_gum_keys("muc"), 1.5
    yield coreference.all_gum_keys("ontonotes"), 1
    for scheme, importance in (("ontonotes", 1), ("muc", 0.5)):
        keys = labelled_keys("train", scheme)
        # A passage has only a link or two, but each was written to be hard.
        yield [key for key in keys if key.corpus not in PASSAGES], importance
        yield [key for key in keys if key.corpus in PASSAGES], 2 * importance
    yield coreference.gap_keys("train"), 1
    yield coreference.litbank_keys("train"), 0.4
    yield [*coreference.tne_keys("train")[:1200], *coreference.craft_keys("train")[:6]], 0.3


def batches_of(corpora: Iterable[Corpus]) -> Iterator[Batch]:
    for keys, importance in corpora:
        kinds = kinds_linked(NEW_FEATURES, keys[0].coverage.scheme) if keys else []
        for shard, articles, batch in predicted_candidates(keys, kinds):
            yield batch_of(shard, articles, batch, importance)


def build() -> None:
    muc, ontonotes = taught_keys(blank_keys())
    train(list(batches_of([*labelled_corpora(), (muc, 0.4), (ontonotes, 0.7)]))).save(SHIPPED_MODEL)


if __name__ == "__main__":
    build()
