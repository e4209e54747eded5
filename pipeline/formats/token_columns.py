"""What the readers of tokenized formats share: a document built word by word, with bracketed mentions."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError
from ..layers.marked import Format, MarkedDocument, Mention, Span, Word
from .limits import MAX_ARTICLE_WORDS, MAX_DEPTH, check_depth, check_word_count
from .naming import naming

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "/.": ".", "/?": "?"}
_ESCAPES_INSIDE = {"-AMP-": "&", "-LAB-": "<", "-RAB-": ">"}


class Bracket(NamedTuple):
    """A mention as a range of words."""

    first: int
    stop: int
    chain: int
    label: str
    """What followed the opening bracket."""
    lines: range


class DocumentBuilder:
    def __init__(self, doc: str, file: str, line: int) -> None:
        self.doc, self.file, self.line = doc, file, line
        self.words: list[Word] = []
        self.brackets: list[Bracket] = []
        self.warnings: list[str] = []
        self._sentences: list[Span] = []
        self._text: list[str] = []
        self._length = 0
        self._separator = ""
        self._sentence_start = self._depth = 0
        self._chains: dict[str, int] = {}
        self._open: dict[str, list[tuple[int, int, str, int]]] = {}

    def place(self, spelling: str, space_after: bool = True) -> Span:
        """Add a word's letters to the text."""
        if len(self._text) == MAX_ARTICLE_WORDS:
            with naming(f"{self.file}, line {self.line}"):
                check_word_count(len(self._text) + 1)
        start = self._length + len(self._separator)
        self._text.append(self._separator + spelling)
        self._length, self._separator = start + len(spelling), " " if space_after else ""
        return start, self._length

    def end_sentence(self) -> None:
        if self._sentence_start < len(self.words):
            self._sentences.append((self._sentence_start, len(self.words)))
            self._sentence_start, self._separator = len(self.words), "\n"

    def end_paragraph(self) -> None:
        if self.words:
            self._separator = "\n\n"

    def open(self, name: str, entity: str, first: int, line: int, label: str = "") -> None:
        """Open a bracket that `name` closes. Chains are numbered in order of appearance."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            with naming(f"{self.file}, line {line}"):
                check_depth(self._depth)
        chain = self._chains.setdefault(entity, len(self._chains))
        self._open.setdefault(name, []).append((first, chain, label, line))

    def close(self, name: str, line: int) -> None:
        if not self._open.get(name):
            raise self.broken(line, f'"{name})" closes a mention that was never opened.', "Balance the brackets.")
        self._depth -= 1
        first, chain, label, opened = self._open[name].pop()
        self.brackets.append(Bracket(first, len(self.words), chain, label, range(opened, line + 1)))

    def broken(self, line: int, problem: str, advice: str) -> InputError:
        return InputError("broken-columns", f"{self.file}, line {line}: {problem}", advice)

    def span(self, bracket: Bracket) -> Span:
        return self.words[bracket.first].start, self.words[bracket.stop - 1].end

    def bracketed_mentions(self) -> list[Mention]:
        return [Mention(*self.span(each), each.chain) for each in self.brackets if each.first < each.stop]

    def finish(self, format: Format, mentions: Sequence[Mention]) -> MarkedDocument:
        unclosed = [(line, name) for name, stack in self._open.items() for *_, line in stack]
        if unclosed:
            line, name = min(unclosed)
            raise self.broken(line, f'"({name}" opens a mention that is never closed.', "Balance the brackets.")
        if blank := next((word for word in self.words if not word.form.strip()), None):
            raise self.broken(blank.line, "a word is empty.", "Fill it in, or delete it.")
        self.end_sentence()
        return MarkedDocument(
            self.doc,
            "".join(self._text),
            sorted(mentions, key=lambda mention: (mention.start, -mention.end)),
            format,
            self.file,
            self.line,
            words=self.words,
            sentences=self._sentences,
            warnings=self.warnings,
        )


def unescaped(form: str) -> str:
    """A word that is spelled as in the Penn Treebank."""
    for escape, character in _ESCAPES_INSIDE.items() if "-" in form else ():
        form = form.replace(escape, character)
    return _ESCAPES.get(form, form)


def filled(column: str) -> str:
    return "" if column in ("-", "_", "*") else column
