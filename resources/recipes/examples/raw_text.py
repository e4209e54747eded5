"""Text that has no labels, on which a teacher's view is all there is to learn from."""

from collections.abc import Iterator, Mapping

from ....annotators.linking.common.keys import Coverage, Key
from ....pipeline.formats.plain import plain_article
from ..labels.record import split_of
from ..labels.store import load
from ..labels.texts import texts_of


def unlabelled(words: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Sources and identifiers: so many words of each file. What would fall to the development split stays unseen."""
    labelled = {record["doc"].partition("#")[0] for record in load()}
    for name, wanted in words.items():
        source = f"raw/{name}.jsonl.xz"
        for doc, text in texts_of(source).items():
            if wanted > 0 and doc.partition("#")[0] not in labelled and split_of(doc) == "train":
                wanted -= len(text.split())
                yield source, doc


def blank_keys(words: Mapping[str, int]) -> list[Key]:
    texts = ((doc, texts_of(source)[doc]) for source, doc in unlabelled(words))
    return [Key(doc, "raw", plain_article(text), [], Coverage("other")) for doc, text in texts]
