"""An article's words as the encoder's pieces, cut into windows."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from ....pipeline.layers import SENTENCES, TOKENS, Article
from ....pipeline.layers.layer import Array

_MOST_LETTERS, _MOST_PIECES = 40, 6
"""Of one word: an address or a row of dashes must not fill a window."""


class Pieces(NamedTuple):
    numbers: Array
    bounds: Array
    """Where each word's pieces begin, and where the last one's end."""
    lasts: Array
    """Each word's last piece."""
    sentence_bounds: Array
    """In words."""
    opening: int
    closing: int

    def cuts(self, most: int, start: int = 0, end: int | None = None) -> list[int]:
        """The words at which windows of like size meet. Only a sentence too long for one window is cut."""
        bounds, cuts = self.bounds, [start]
        end = len(bounds) - 1 if end is None else end
        while (left := bounds[end] - bounds[cuts[-1]]) > most:
            share = min(most, left // -(-left // most) + most // 10)
            word = int(np.searchsorted(bounds, bounds[cuts[-1]] + share, "right")) - 1
            sentence = int(self.sentence_bounds[np.searchsorted(self.sentence_bounds, word, "right") - 1])
            cuts.append(sentence if sentence > cuts[-1] else word)
        return [*cuts, end]

    def window_sizes(self, cuts: Sequence[int]) -> list[int]:
        return (np.diff(self.bounds[cuts]) + 2).tolist()

    def inputs(self, cuts: Sequence[int]) -> dict[str, Array]:
        """The windows between the cuts, end to end, with each word's first and last piece, and each piece's word."""
        start, end, bounds = cuts[0], cuts[-1], self.bounds
        windows = [([self.opening], self.numbers[bounds[a] : bounds[b]], [self.closing]) for a, b in pairwise(cuts)]
        pieces = np.concatenate(list(chain.from_iterable(windows)))
        shifts = np.repeat(np.arange(len(windows)) * 2 + 1, np.diff(cuts)) - bounds[start]
        edges = np.stack([bounds[start:end] + shifts, self.lasts[start:end] + shifts], 1).clip(max=len(pieces) - 1)
        owners = np.searchsorted(edges[:, 1], np.arange(len(pieces))).clip(max=end - start - 1)
        return {"pieces": pieces, "edges": edges, "owners": owners}


class Tokenizer:
    def __init__(self, definition: str) -> None:
        import tokenizers

        self.definition = json.dumps(
            json.loads(definition) | {"padding": None, "truncation": None}, separators=(",", ":")
        )
        tokenizer: Any = tokenizers.Tokenizer.from_str(self.definition)
        # tokenizers 1.0 compiles; transformers, which a user may have too, still needs 0.x
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._opening, self._closing = self._tokenizer.encode("").ids
        self.spell = lru_cache(1 << 16)(self._encode)

    def pieces(self, article: Article) -> Pieces:
        """Words have their restored case, and are parted by one space, or by a line end between paragraphs."""
        forms, sentences = article.column(TOKENS, "form"), np.array(article.column(TOKENS, "sentence"))
        is_spaced = np.array(article.column(TOKENS, "start")) > [-1, *article.column(TOKENS, "end")[:-1]]
        paragraph_ends = np.flatnonzero(np.diff(np.array(article.column(SENTENCES, "paragraph"))[sentences]))
        words = [
            self.spell(" " * spaced + form) or [self._closing]
            for spaced, form in zip(is_spaced.tolist(), forms, strict=True)
        ]
        sizes = np.array(list(map(len, words)))
        for word in paragraph_ends.tolist():
            words[word] = words[word] + self.spell("\n")
        bounds = np.cumsum([0, *map(len, words)])
        numbers = np.fromiter(chain.from_iterable(words), np.int64)
        sentence_bounds = np.flatnonzero(np.diff(sentences, prepend=-1, append=-1))
        return Pieces(numbers, bounds, bounds[:-1] + sizes - 1, sentence_bounds, self._opening, self._closing)

    def _encode(self, word: str) -> list[int]:
        readable = word[:_MOST_LETTERS].encode(errors="replace").decode()  # stray bytes are kept as surrogates
        return self._tokenizer.encode(readable, add_special_tokens=False).ids[:_MOST_PIECES]
