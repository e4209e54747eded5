"""Has the `large` pipeline label raw text for the linear linker. If it is stopped, running it again goes on."""

import json

from platformdirs import user_cache_path

from ...annotators.linking.common.keys import Key
from ...pipeline.api import resolve_all
from .examples.raw_text import unlabelled
from .labels.record import digest
from .labels.store import key_of_record
from .labels.texts import texts_of

TAUGHT = user_cache_path("mucoref") / "taught.jsonl"
WORDS = {
    "wikinews-politics": 140_000,
    "wikinews-recent": 50_000,
    "wikipedia-bio": 70_000,
    "oanc-911report": 15_000,
    "oanc-news": 15_000,
    "usgov-press-releases": 10_000,
    "fed-beige-book": 10_000,
}
"""How much of each file. `onestop-news` is for reading errors only."""


def taught_keys() -> list[Key]:
    return [key_of_record(json.loads(line), "ontonotes") for line in TAUGHT.read_text("utf-8").splitlines()]


def build() -> None:
    TAUGHT.parent.mkdir(parents=True, exist_ok=True)
    TAUGHT.touch()
    done = {key.name for key in taught_keys()}
    left = [(source, doc) for source, doc in unlabelled(WORDS) if doc not in done]
    for batch in (left[first : first + 20] for first in range(0, len(left), 20)):
        texts = [texts_of(source)[doc] for source, doc in batch]
        # The linear linker is yet to learn from these chains, and so has no say in them.
        articles = resolve_all(texts, pipeline="large", scheme="ontonotes", settings=["linker=none"])
        lines = []
        for (source, doc), text, article in zip(batch, texts, articles, strict=True):
            clusters = [[(mention.start, mention.end) for mention in chain] for chain in article.chains]
            lines.append(
                json.dumps({"doc": doc, "source": source, "sha256": digest(text), "clusters": clusters}) + "\n"
            )
        with TAUGHT.open("a", encoding="utf-8") as file:
            file.write("".join(lines))


if __name__ == "__main__":
    build()
