"""Words as the encoder's pieces."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .passage import Speller

_UNKNOWN = 100
_MOST_PIECES = 6


def speller(tokenizer_json: str) -> Speller:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_str(json.dumps(json.loads(tokenizer_json) | {"padding": None, "truncation": None}))
    if hasattr(tokenizer, "compile"):  # tokenizers 1.0; transformers, which a user may have too, still needs 0.x
        tokenizer = tokenizer.compile()

    @lru_cache(1 << 16)
    def spell(word: str) -> Sequence[int]:
        readable = word.encode(errors="replace").decode()  # stray bytes of the source are kept as surrogates
        return tokenizer.encode(readable, add_special_tokens=False).ids[:_MOST_PIECES] or [_UNKNOWN]

    return spell
