"""Numbers for words and names, the same in every process, and the way back for explanations."""

from zlib import crc32


class Vocabulary(dict[str, int]):
    """A code is never 0, and fits a 32-bit float exactly."""

    def __init__(self) -> None:
        self.words: dict[int, str] = {}

    def __missing__(self, word: str) -> int:
        code = self[word] = crc32(word.encode("utf-8", "surrogatepass")) >> 8 or 1
        self.words[code] = word
        return code
