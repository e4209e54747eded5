"""One spelling for each quote, dash and ellipsis: the `form` of tokens, in training and at run time alike."""

_WHOLE_TOKENS = {"``": '"', "''": '"', "—": "--", "―": "--", "_": "--", "---": "--", "…": "..."}
_CHARACTERS = str.maketrans("“”„«»‘’`´ʼ‐‑–−", "\"\"\"\"\"'''''----", "\u00ad\u200b\u2060\ufeff")


def plain_form(word: str) -> str:
    if word.isalnum() and word.isascii():
        return word
    return _WHOLE_TOKENS.get(word) or word.translate(_CHARACTERS) or word
