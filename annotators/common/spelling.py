"""One spelling for each quote, dash and ellipsis: the `form` of tokens, in training and at run time alike."""

_WHOLE_TOKENS = {"``": '"', "''": '"', "—": "--", "―": "--", "…": "..."}
_CHARACTERS = str.maketrans("“”„«»‘’`´ʼ‐‑–−", "\"\"\"\"\"'''''----", "\u00ad\u200b\ufeff")


def plain_form(word: str) -> str:
    return _WHOLE_TOKENS.get(word) or word.translate(_CHARACTERS) or word
