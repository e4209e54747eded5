"""Text that has no labels, on which a teacher's view is all there is to learn from."""

from ....annotators.linking.common.keys import Coverage, Key
from ....pipeline.formats.plain import plain_article
from ..labels.record import split_of
from ..labels.store import load
from ..labels.texts import texts_of

WORDS = {
    "wikipedia-bio": 190_000,
    "wikinews-politics": 70_000,
    "wikinews-recent": 70_000,
    "oanc-science": 50_000,
    "oanc-travel": 35_000,
    "oanc-nonfiction": 35_000,
    "gutenberg-fiction": 25_000,
    "oanc-911report": 15_000,
    "usgov-press-releases": 10_000,
    "earnings21-calls": 10_000,
}
"""How much of each file: chiefly the kinds that the labels lack. `onestop-news` is for reading errors only."""


def blank_keys() -> list[Key]:
    """What would fall to the labels' development split stays unseen."""
    labelled, keys = {record["doc"].partition("#")[0] for record in load()}, []
    for name, wanted in WORDS.items():
        for doc, text in texts_of(f"raw/{name}.jsonl.xz").items():
            if wanted > 0 and doc.partition("#")[0] not in labelled and split_of(doc) == "train":
                wanted -= len(text.split())
                keys.append(Key(doc, "raw", plain_article(text), [], Coverage("other")))
    return keys
