"""The JSON Lines that neural systems take: sentences of tokens, and clusters of first and last token."""

import json

from ..results import ArticleResult
from .tokenized import Tokenized


def jsonl(article: ArticleResult) -> str:
    view = Tokenized(article)
    clusters: dict[int, list[tuple[int, int]]] = {}
    for mention in view.mentions:
        clusters.setdefault(mention.chain, []).append((mention.start, mention.end - 1))
    speakers = view.speakers()
    record = {
        "doc_key": article.doc,
        "tokens": view.words,
        "sentences": [[view.words[token] for token in sentence] for sentence in view.sentences],
        "speakers": [[speakers[token] or "-" for token in sentence] for sentence in view.sentences],
        "clusters": list(clusters.values()),
    }
    return json.dumps(record) + "\n"
