"""Words as the encoder's pieces."""

from collections.abc import Sequence
from functools import lru_cache

from .passage import Speller

_UNKNOWN = 100
_MOST_PIECES = 6


def speller(tokenizer_json: str) -> Speller:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(tokenizer_json)
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)

    @lru_cache(1 << 16)
    def spell(word: str) -> Sequence[int]:
        readable = word.encode(errors="replace").decode()  # stray bytes of the source are kept as surrogates
        return tokenizer.encode(readable, add_special_tokens=False).ids or [_UNKNOWN]

    return spell
